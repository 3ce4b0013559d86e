#import "style.typ": *

#let (seat-height, pitch, gutter) = (15.5pt, 37pt, 11pt)

#let drop-mark(theme) = polygon(fill: theme.soft, (0pt, 0pt), (7pt, 0pt), (3.5pt, 6pt))

#let card-of(card, theme, width) = {
  let digits = calc.max(..card.seats.map(seat => seat.score.clusters().len()))
  let score-width = if digits == 0 { 2pt } else { 5pt + 7pt * digits }
  let room = width - score-width - 7pt
  let cells(seat) = {
    let ink = if seat.marked { theme.accent } else if seat.won or not card.over { theme.ink } else { theme.soft }
    let styled = text.with(weight: if seat.won { 700 } else { 400 }, fill: ink)
    (
      if seat.won { polygon(fill: theme.accent, (0pt, 0pt), (4.5pt, 4pt), (0pt, 8pt)) },
      if seat.name != "" { styled(fit(seat.name, room, 12pt)) } else {
        let mark = if seat.drops { box(drop-mark(theme), baseline: -1pt) + h(3pt) }
        text(theme.soft, mark + fit(seat.hint, room - if seat.drops { 10pt } else { 0pt }, 10.5pt))
      },
      styled(figure-in(seat.score, score-width - 2pt, 12pt)),
    )
  }
  // A seat that is still empty is darker, so that its hint is not taken for a name.
  let fill(seat) = if seat.marked { theme.marked } else if seat.name == "" { theme.band } else { theme.card }
  box(radius: 4pt, clip: true, stroke: 0.6pt + theme.card, grid(
    fill: (_, y) => fill(card.seats.at(y)),
    columns: (7pt, room, score-width), rows: seat-height,
    align: (x, _) => horizon + if x == 2 { center } else { left },
    stroke: (_, y) => if y == 1 { (top: 0.6pt + theme.paper) },
    ..card.seats.map(cells).flatten(),
  ))
}

#let band-of(band, theme, width, card-width, lit) = context {
  let title-width = calc.min(calc.max(100pt, width-of(band.title, 12pt) * 1.15), width / 2)
  let (step, head) = (card-width + gutter, 32pt)
  let top-of(row) = head + pitch * row
  let height = top-of(calc.max(0, ..band.cards.map(card => card.row))) + 2 * seat-height
  block(width: width, height: height, breakable: false, {
    at(0pt, 0pt, width, 16pt, radius: 3pt, fill: theme.band, inset: (x: 5pt), grid(
      columns: (auto, 1fr), align: (left + horizon, right + horizon),
      text(weight: 700, fit(band.title, title-width, 12pt)),
      if band.legend != "" {
        text(theme.soft, box(drop-mark(theme), baseline: -1pt) + h(3pt) + fit(band.legend, width - title-width - 25pt, 10.5pt))
      },
    ))
    for (column, words) in band.headings.enumerate() {
      at(column * step, 16pt, card-width, 16pt, text(theme.soft, weight: 600, fit(words, card-width, 10.5pt)))
    }
    // Two lines share their last stretch, so the bright one goes on top.
    for card in band.cards.filter(card => card.onward != none).sorted(key: card => int(lit(card))) {
      let (x, from, to) = (card.column * step + card-width, top-of(card.row) + seat-height, top-of(card.onward) + seat-height)
      place(top + left, curve(
        stroke: (paint: if lit(card) { theme.accent } else { theme.rule }, thickness: 1.5pt, join: "round"),
        curve.move((x, from)), curve.line((x + gutter / 2, from)), curve.line((x + gutter / 2, to)), curve.line((x + gutter, to)),
      ))
    }
    for card in band.cards {
      place(top + left, dx: card.column * step, dy: top-of(card.row), card-of(card, theme, card-width))
    }
  })
}

#let double-bracket(section, theme, width) = {
  let columns = calc.max(2, ..section.bands.map(band => band.headings.len()))
  let card-width = (width - (columns - 1) * gutter) / columns
  // With a reader in it, the only bright line is their path.
  let personal = section.bands.any(band => band.cards.any(card => card.seats.any(seat => seat.marked)))
  let lit(card) = card.seats.any(seat => if personal { seat.marked and (seat.won or not card.over) } else { seat.won })
  stack(spacing: if theme.printed { 14pt } else { 8pt }, ..section.bands.map(band => band-of(band, theme, width, card-width, lit)))
}
