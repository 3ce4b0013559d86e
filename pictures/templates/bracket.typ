#import "style.typ": *

// Sixteen players and the match for third place must fit on a page.
#let tie-height(theme) = if theme.printed { 32pt } else { 35pt }

#let tie-card(tie, theme, width) = {
  let score-width = 8pt + 7pt * calc.max(..tie.scores.map(score => score.clusters().len()))
  let side(index) = {
    let won = tie.winner == index
    let ink = if tie.marked == index { theme.accent } else if won or tie.winner < 0 { theme.ink } else { theme.soft }
    let styled = text.with(weight: if won { 700 } else { 400 }, fill: ink)
    (
      if won { polygon(fill: theme.accent, (0pt, 0pt), (5pt, 4pt), (0pt, 8pt)) },
      styled(fit(tie.names.at(index), width - score-width - 9pt, if theme.printed { 12pt } else { 13pt })),
      styled(figure-in(tie.scores.at(index), score-width - 5pt, 12pt)),
    )
  }
  box(radius: 4pt, clip: true, fill: theme.card, grid(
    fill: (_, y) => if y == tie.marked { theme.marked },
    columns: (8pt, width - score-width - 8pt, score-width), rows: tie-height(theme) / 2,
    align: (x, _) => horizon + if x == 2 { center } else { left },
    stroke: (_, y) => if y == 1 { (top: 0.6pt + theme.paper) },
    ..side(0), ..side(1),
  ))
}

// Each tie has a line of its own, between the two that feed it. So rounds can overlap, and names have room.
#let bracket(section, theme, width) = {
  let depth = section.rounds.len()
  let step = calc.min(if depth > 3 { 62pt } else if theme.printed { 80pt } else { 86pt } * (width / 340pt), (width - 120pt) / calc.max(1, depth - 1))
  let card = width - calc.max(0, depth - 1) * step
  let (pitch, head) = (tie-height(theme) + 3pt, if theme.printed { 26pt } else { 20pt })
  // With a reader in it, the only bright line is their path.
  let personal = section.rounds.flatten().any(tie => tie.marked >= 0)
  let lit(tie) = if personal { tie.marked >= 0 and tie.winner in (-1, tie.marked) } else { tie.winner >= 0 }
  let top-of(round, index) = head + pitch * (calc.pow(2, round) * (2 * index + 1) - 1)
  let tops = section.rounds.enumerate().map(((round, ties)) => top-of(round, calc.max(0, ties.len() - 1)))
  let height = calc.max(head, ..tops) + tie-height(theme) + 4pt

  block(width: width, height: height, breakable: false, {
    for round in range(depth) {
      let (x, room) = if round == 0 { (0pt, card) } else { (card + (round - 1) * step, step) }
      if calc.odd(round) { at(x, 0pt, room, height, radius: 4pt, fill: theme.band, none) }
      let words = section.headings.at(round, default: "")
      at(x, 0pt, room, head, text(theme.soft, weight: 600, fit(words, room - 2pt, 10.5pt, least: 9pt, lines: if theme.printed { 2 } else { 1 })))
    }
    for (round, ties) in section.rounds.enumerate() {
      for (index, tie) in ties.enumerate() {
        let (x, y) = (round * step, top-of(round, index))
        if round + 1 < depth {
          let end = top-of(round + 1, calc.quo(index, 2)) + if calc.odd(index) { tie-height(theme) } else { 0pt }
          let (turn, middle) = (x + card + step / 2, y + tie-height(theme) / 2)
          place(top + left, curve(
            stroke: (paint: if lit(tie) { theme.accent } else { theme.rule }, thickness: 1.5pt, join: "round"),
            curve.move((x + card, middle)), curve.line((turn, middle)), curve.line((turn, end)),
          ))
        }
        place(top + left, dx: x, dy: y, tie-card(tie, theme, card))
      }
    }
  })
  if section.third != none {
    block(above: 6pt, width: width, breakable: false, align(right, box(align(left, stack(
      spacing: 6pt, text(legible(10.5pt), theme.soft, weight: 600, said.third), tie-card(section.third, theme, card),
    )))))
  }
}
