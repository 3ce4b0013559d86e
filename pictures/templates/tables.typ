#import "style.typ": *

// Seats run clockwise. Names stand beside the ring, but for seat 1 of an odd number, which is at the top.
#let round-table(table, arrows, theme, width) = {
  let count = calc.max(1, table.names.len())
  let radius = if count <= 5 { 32pt } else if count <= 6 { 36pt } else { 46pt }
  let (step, seat) = (360deg / count, 9pt)
  let first = if calc.odd(count) { 0deg } else { step / 2 }
  let (cx, cy) = (width / 2, radius + if calc.odd(count) { 29pt } else if count == 4 { 26pt } else { 34pt })
  let point(angle) = (cx + radius * calc.sin(angle), cy - radius * calc.cos(angle))
  let name-width = cx - radius - seat - 13pt

  block(width: width, height: cy + radius * calc.cos(step / 2) + 17pt, radius: 8pt, fill: theme.band, breakable: false, {
    let label = text(theme.accent, weight: 700, fit(table.label, cx - 80pt, 13pt))
    at(9pt, 5pt, cx - 80pt, 16pt, to: left, label)
    let felt = if arrows { radius - 13pt } else { radius }
    at(cx - felt, cy - felt, 2 * felt, 2 * felt, radius: felt, fill: theme.card, none)
    for (index, name) in table.names.enumerate() {
      let angle = first + index * step
      let (x, y) = point(angle)
      if arrows {
        let (clear, head) = ((seat + 1.5pt) / radius * 1rad, 6pt / radius * 1rad)
        let (from, tip) = (angle + clear, angle + step - clear)
        let along = range(9).map(i => point(from + (tip - head - from) * i / 8))
        place(top + left, curve(stroke: 1.5pt + theme.accent, curve.move(along.first()), ..along.map(curve.line)))
        let (bx, by) = along.last()
        let (dx, dy) = (3.6pt * calc.sin(tip - head), -3.6pt * calc.cos(tip - head))
        place(top + left, polygon(fill: theme.accent, point(tip), (bx + dx, by + dy), (bx - dx, by - dy)))
      }
      let ink = if index == table.marked { theme.accent } else { theme.ink }
      let styled = text.with(fill: ink, weight: if index == table.marked { 700 } else { 400 })
      let number = text(12pt, theme.paper, weight: 700, str(index + 1))
      at(x - seat, y - seat, 2 * seat, 2 * seat, radius: seat, fill: ink, number)
      if angle == 0deg {
        at(cx - 68pt, y - seat - 17pt, 136pt, 16pt, styled(fit(name, 136pt, 13pt)))
      } else {
        let (left-edge, side) = if angle < 180deg { (width - 8pt - name-width, left) } else { (8pt, right) }
        at(left-edge, y - 12pt, name-width, 24pt, to: side, styled(fit(name, name-width, 13pt, lines: 2)))
      }
    }
  })
}

#let tables(section, theme, width) = {
  let across = if theme.printed { 2 } else { 1 }
  let each = (width - (across - 1) * 6pt) / across
  // On paper two tables stand side by side, each a smaller copy of the one for the screen.
  let drawn(table) = scale(each / 340pt * 100%, reflow: true, round-table(table, section.arrows, theme, 340pt))
  grid(columns: (each,) * across, gutter: 5pt, ..section.tables.map(drawn))
  legend(theme, ..if section.arrows { (said.arrows,) })
}
