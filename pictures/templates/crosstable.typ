#import "style.typ": *

#let crosstable(section, theme, width) = context {
  let count = calc.max(1, ..section.cells.map(row => row.len()))
  let size = if theme.printed { 10.5pt } else { 12pt }
  let widest(all) = calc.max(0pt, ..all.dedup().map(words => width-of(words, size)))
  let (number-width, total-width) = (20pt, calc.max(32pt, widest(section.totals) * 1.1 + 4pt, width-of(said.total, legible(10pt)) * 1.1))
  let free = width - number-width - total-width
  let needed = widest(section.cells.flatten().map(words => words.split(" ")).flatten()) + 3pt
  let cell-width = if theme.printed { calc.min(34pt, (free - 150pt) / count) } else {
    calc.min(calc.max(needed, 22pt, calc.min(calc.max(34pt, needed + 6pt), (free - 100pt) / count)), (free - 50pt) / count)
  }
  let name-width = free - count * cell-width
  let heading(words) = text(legible(10pt), theme.soft, weight: 600, words)
  let result(words) = {
    // The legs of a double round robin go one above the other if they would be small side by side.
    if words.contains(" ") and width-of(words, legible(9.5pt)) > cell-width - 3pt {
      stack(spacing: 3pt, ..halves(words).map(leg => figure-in(leg, cell-width - 2.5pt, 9.5pt)))
    } else { figure-in(words, cell-width - 2.5pt, size) }
  }
  grid(
    columns: (number-width, name-width, ..(cell-width,) * count, total-width),
    rows: (18pt, if theme.printed { 23pt } else { 26pt }),
    align: (x, _) => horizon + if x == 1 { left } else { center },
    fill: (x, y) => if y == 0 { none } else if 2 <= x and x < 2 + count and (
      section.first_column + x - 2 == section.first_row + y - 1
    ) { theme.rule } else if y - 1 == section.marked { theme.marked } else if calc.odd(y) { theme.band },
    stroke: (x, y) => if x >= 2 and y > 0 { (left: 0.6pt + theme.card) },
    heading[\#], heading(section.who), ..range(count).map(i => heading(str(section.first_column + i))), heading(said.total),
    ..section.names.enumerate().map(((i, name)) => (
      heading(str(section.first_row + i)),
      text(weight: if i == section.marked { 700 } else { 400 }, fit(name, name-width - 3pt, size, least: 9pt, lines: 2)),
      ..range(count).map(j => result(section.cells.at(i, default: ()).at(j, default: ""))),
      text(weight: 700, figure-in(section.totals.at(i, default: ""), total-width - 3pt, size)),
    )).flatten(),
  )
}
