#import "style.typ": *

#let diamond(section, theme, width) = {
  let shown = section.divisions.filter(row => "leagues" in row)
  let (gap, margin) = (4pt, 22pt)
  let pitch = if section.divisions.len() > 8 { 22pt } else { 34pt }
  let slots = calc.max(1, ..shown.map(row => row.leagues.len()))
  let chip-width = calc.min(120pt, (width - margin - slots * gap) / slots)
  let chip(league) = {
    let (hidden, mine) = (type(league) == int, league == section.mine and league != "")
    box(
      width: chip-width, height: pitch - 4pt, radius: 5pt,
      fill: if mine { theme.accent } else if not hidden { theme.card },
      stroke: if hidden { (paint: theme.rule, thickness: 0.8pt, dash: "dashed") },
      align(center + horizon, text(
        fill: if mine { theme.paper } else if hidden { theme.soft } else { theme.ink },
        weight: if mine { 700 } else { 500 },
        fit(if hidden { "+" + str(league) } else { league }, chip-width - 5pt, 13pt, least: 9pt),
      )),
    )
  }
  block(below: 5pt, text(legible(10pt), theme.soft, weight: 600, said.division))
  stack(spacing: 2pt, ..section.divisions.map(row => if "leagues" in row {
    grid(
      columns: (margin, 1fr), rows: pitch, align: center + horizon, fill: theme.band,
      text(theme.soft, weight: 700, str(row.number)),
      box(stack(dir: ltr, spacing: gap, ..row.leagues.map(chip))),
    )
  } else {
    box(width: 100%, height: 18pt, inset: (left: margin), align(center + horizon, text(
      legible(10.5pt), theme.soft, row.words,
    )))
  }))
  let all = shown.map(row => row.leagues).flatten()
  legend(
    theme,
    ..if section.mine in all { ([#box(width: 8pt, height: 8pt, radius: 2pt, fill: theme.accent) #said.mine],) },
    ..if all.any(league => type(league) == int) { ([\+ #said.more],) },
  )
}
