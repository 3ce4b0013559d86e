#import "style.typ": *

#let chart(section, theme, width) = {
  let (margin, height, inset) = (36pt, 170pt, 10pt)
  let (low, high, count) = (section.levels.first(), section.levels.last(), section.figures.len())
  let y(figure) = inset + (height - 2 * inset) * (high - figure) / (high - low)
  let x(index) = margin + inset + (width - margin - 2 * inset) * if count == 1 { 0.5 } else { index / (count - 1) }
  let points = section.figures.enumerate().map(((index, figure)) => (x(index), y(figure)))
  let dot(point, radius) = place(dx: point.at(0) - radius, dy: point.at(1) - radius, circle(radius: radius, fill: theme.accent))
  let small(words) = text(legible(10pt), theme.soft, words)
  box(width: width, height: height, {
    for level in section.levels {
      at(0pt, y(level) - 8pt, margin - 4pt, 16pt, small(str(level)), to: right)
      place(line(start: (margin, y(level)), end: (width, y(level)), stroke: 0.6pt + theme.card))
    }
    place(curve(
      stroke: (paint: theme.accent, thickness: 2pt, join: "round", cap: "round"),
      curve.move(points.first()), ..points.slice(1).map(point => curve.line(point)),
    ))
    if count <= 30 { for point in points { dot(point, 2.5pt) } }
    dot(points.last(), 4.5pt)
  })
  block(above: 4pt, inset: (left: margin), width: 100%, if section.days.len() == 1 {
    align(center, small(section.days.first()))
  } else { small(section.days.first()) + h(1fr) + small(section.days.last()) })
}
