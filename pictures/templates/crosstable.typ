#import "style.typ": *

#let crosstable(section, theme, width) = {
  let count = calc.max(1, ..section.cells.map(row => row.len()))
  let (number-width, total-width) = (18pt, 28pt)
  let free = width - number-width - total-width
  let cell-width = calc.min(34pt, (free - if theme.printed { 150pt } else if count > 8 { 76pt } else { 104pt }) / count)
  let name-width = free - count * cell-width
  let size = if theme.printed { 10.5pt } else if count > 8 { 11pt } else { 12pt }
  let heading(words) = text(10pt, theme.soft, weight: 600, words)
  let result(words) = context {
    // The legs of a double round robin go one above the other if they would be small side by side.
    let legs = halves(words)
    if words.contains(" ") and width-of(words, 9.5pt) > cell-width - 3pt {
      stack(spacing: 3pt, ..legs.map(leg => figure-in(leg, cell-width - 2.5pt, 9.5pt)))
    } else { figure-in(words, cell-width - 2.5pt, size) }
  }
  grid(
    columns: (number-width, name-width, ..(cell-width,) * count, total-width),
    rows: (18pt, if theme.printed { 23pt } else { 25pt }),
    align: (x, _) => horizon + if x == 1 { left } else { center },
    fill: (x, y) => if y == 0 { none } else if 2 <= x and x < 2 + count and (
      section.first_column + x - 2 == section.first_row + y - 1
    ) { theme.rule } else if calc.odd(y) { theme.band },
    stroke: (x, y) => if x >= 2 and y > 0 { (left: 0.6pt + theme.card) },
    heading[\#], heading[Player], ..range(count).map(i => heading(str(section.first_column + i))), heading[Total],
    ..section.names.enumerate().map(((i, name)) => (
      heading(str(section.first_row + i)),
      fit(name, name-width - 3pt, size, least: 9pt, lines: 2),
      ..range(count).map(j => result(section.cells.at(i, default: ()).at(j, default: ""))),
      text(weight: 700, figure-in(section.totals.at(i, default: ""), total-width - 3pt, size)),
    )).flatten(),
  )
}
