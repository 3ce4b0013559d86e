#import "style.typ": *

#let arrow(zone, theme) = {
  let (tip, foot) = if zone == "up" { (0pt, 6.5pt) } else { (6.5pt, 0pt) }
  box(polygon(fill: theme.at(zone), (0pt, foot), (7.5pt, foot), (3.75pt, tip)))
}

#let form-box(theme) = if theme.printed { 11pt } else { 14pt }

#let form(letters, theme) = box(stack(dir: ltr, spacing: 1pt, ..letters.clusters().map(letter => {
  let (fill, ink) = (
    W: (theme.up, theme.paper),
    L: if theme.printed { (theme.card, theme.ink) } else { (theme.down, theme.paper) },
    D: (theme.rule, white),
  ).at(letter, default: (theme.card, theme.ink))
  let side = form-box(theme)
  box(width: side, height: side, radius: 2pt, fill: fill, align(center + horizon, text(legible(8.5pt), ink, weight: 700, said.at(letter))))
})))

#let standings(section, theme, width) = context {
  let (rows, size) = (section.rows, if theme.printed { 10.5pt } else { 13pt })
  let widest(all, size) = calc.max(0pt, ..all.dedup().map(words => measure(text(size, weight: 700, words)).width))
  let zones = ("up", "down").filter(zone => rows.any(row => row.zone == zone))
  let zone-width = if zones == () { 2pt } else { 12pt }
  let rank-width = calc.max(widest(rows.map(row => row.rank), size - 1pt), 8pt) + 8pt
  let spare = if section.columns == () { width - zone-width - rank-width - widest(rows.map(row => row.name), size) - 12pt } else { 0pt }
  let progress-width = calc.min(widest(rows.map(row => row.progress), size - 1pt), calc.max(170pt, spare))
  let free = width - zone-width - rank-width - progress-width - 4pt

  // The name keeps its room. On paper, long headings give way and then the numbers shrink; a picture drops its last columns.
  let kept = if theme.printed { 200pt - progress-width / 2 } else { 104pt }
  let size-in(column) = if column == 0 { size } else { legible(size * 0.9) }
  let numbers = range(section.columns.len()).map(i => widest(rows.map(row => row.values.at(i, default: "")), size-in(i)))
  let headings = section.columns.map(words => widest((words,), legible(9.5pt)))
  let options = (70pt, 50pt, 44pt, 38pt, 30pt, 24pt, 18pt).map(most => numbers.zip(headings).map(
    ((number, heading)) => calc.max(number, calc.min(heading, most), 14pt) + 7pt,
  ))
  if not theme.printed { options = range(numbers.len() + 1).rev().map(count => options.first().slice(0, count)) }
  let widths = options.find(widths => widths == () or widths.sum() <= free - kept)
  let squeeze = if widths == none { (free - kept) / options.last().sum() } else { 1 }
  let widths = if widths == none { options.last().map(each => each * squeeze) } else { widths }
  let name-width = free - widths.sum(default: 0pt)

  let form-width = (form-box(theme) + 1pt) * calc.max(0, ..rows.map(row => row.form.len()))
  let beside = form-width > 0pt and name-width - form-width >= 124pt
  let below = theme.printed and form-width > 0pt and not beside
  let form-column = if beside { calc.max(form-width, 32pt) + 8pt } else { 0pt }
  name-width -= form-column

  let heading(body) = text(fill: theme.soft, weight: 600, size: legible(9.5pt), body)
  let name(row) = fit(row.name, name-width - 3pt, size, least: 7pt)
  let cells(row) = (
    if row.zone in zones { arrow(row.zone, theme) },
    text(size - 1pt, if row.zone in zones { theme.at(row.zone) } else { theme.soft }, weight: 600, row.rank),
    text(weight: if row.marked { 700 } else { 400 }, if below and row.form != "" {
      stack(spacing: 4.5pt, name(row), form(row.form, theme))
    } else { name(row) }),
    if row.progress != "" { text(fill: theme.soft, fit(row.progress, progress-width, size - 1pt)) },
    ..range(widths.len()).map(i => text(
      size-in(i) * squeeze, if i == 0 { theme.ink } else { theme.soft }, weight: if i == 0 { 700 } else { 400 },
      box(row.values.at(i, default: "")),
    )),
    if beside { form(row.form, theme) },
    none,
  )
  let pitch = if below { 35pt } else if theme.printed { 18pt } else if rows.len() > 12 { 19.5pt } else { 24pt }
  grid(
    columns: (zone-width, rank-width, name-width, progress-width, ..widths, form-column, 4pt),
    rows: (if theme.printed { 22pt } else { 18pt }, pitch),
    align: (x, _) => horizon + if x == 2 { left } else if x == 1 { center } else { right },
    fill: (_, y) => if y == 0 or rows == () { none } else if rows.at(y - 1).marked { theme.marked } else if calc.odd(y) { theme.band },
    stroke: (_, y) => if y > 1 and rows.at(y - 1).zone != rows.at(y - 2).zone {
      (top: (paint: theme.at(if rows.at(y - 2).zone == "up" { "up" } else { "down" }), thickness: 0.8pt, dash: "dashed"))
    },
    grid.header(
      none, heading[\#], heading(section.who), none,
      ..section.columns.zip(widths).map(((words, room)) => heading(
        fit(words, room - 4pt, 9.5pt, least: 7.5pt, lines: if theme.printed { 2 } else { 1 }),
      )),
      if beside { heading(said.form) }, none,
    ),
    ..rows.map(cells).flatten(),
  )
  // If a heading had to be made very small, or cut, the headings are spelled out below.
  let cramped = theme.printed and range(widths.len()).any(i => headings.at(i) * 0.8 > widths.at(i) - 4pt)
  legend(
    theme,
    ..zones.map(zone => [#arrow(zone, theme) #said.at(zone)]),
    ..if cramped { (section.columns.join(" · "),) },
  )
}
