// Colours, and text that keeps inside its place. All text arrives as strings, and is never evaluated.

// A picture brings its own background, so it reads the same on a dark theme and a light one.
#let screen = (
  paper: rgb("#1b2030"), band: rgb("#252c40"), card: rgb("#333c57"), rule: rgb("#66729a"),
  ink: rgb("#f3f5fa"), soft: rgb("#b3bcd4"), accent: rgb("#ffcf5c"), marked: rgb("#4d4429"),
  up: rgb("#5fd69b"), down: rgb("#ff8f8f"), printed: false,
)
#let paper = (
  paper: white, band: luma(244), card: luma(228), rule: luma(130),
  ink: black, soft: luma(70), accent: black, marked: luma(210),
  up: black, down: luma(90), printed: true,
)

// A phone shows a picture small, so no text in one is smaller than this. Paper has no such limit.
#let smallest = float(sys.inputs.at("smallest", default: "0")) * 1pt
#let legible(size) = calc.max(size, smallest)

#let said = json(bytes(sys.inputs.words))

#let base(fonts, theme, body) = {
  // Edges in ems give every script the same line height.
  set text(lang: said.language, font: fonts, fill: theme.ink, size: 12pt, top-edge: 0.76em, bottom-edge: -0.04em, overhang: false)
  set block(spacing: 0pt)
  set par(spacing: 0pt)
  body
}

#let right-to-left = regex("^\\P{L}*[\\p{Arabic}\\p{Hebrew}][^\u{200e}]*$")

#let run(words, size) = box(text(size: size, dir: if words.contains(right-to-left) { rtl } else { ltr }, words))

// The following three measure, and so need a context.
#let width-of(words, size) = measure(run(words, size)).width

#let one-line(words, width, size, least) = {
  let natural = width-of(words, size)
  if natural <= width { return run(words, size) }
  if size * (width / natural) >= least { return run(words, size * (width / natural) * 0.99) }
  let letters = words.clusters()
  let cut(count) = letters.slice(0, count).sum(default: "").trim() + "…"
  let (low, high) = (0, letters.len())
  while high - low > 1 {
    let middle = calc.quo(low + high, 2)
    if width-of(cut(middle), least) <= width { low = middle } else { high = middle }
  }
  run(cut(low), least)
}

#let halves(words) = {
  let breaks = words.matches(regex("[ _-]")).map(found => found.end).filter(at => at < words.len())
  if breaks == () { return none }
  let at = breaks.sorted(key: at => calc.abs(2 * at - words.len() - 1)).first()
  (words.slice(0, at).trim(), words.slice(at))
}

// Text that is too wide is made smaller, down to `least`; then split, if it may have two lines; then cut.
#let fit(words, width, size, least: 9.5pt, lines: 1) = context {
  let (size, least) = (legible(size), legible(calc.min(least, size)))
  let parts = if lines == 2 and width-of(words, calc.max(least, size * 0.85)) > width { halves(words) }
  if parts == none {
    one-line(words, width, size, least)
  } else {
    let small = calc.max(least, size * 0.8)
    box(stack(spacing: small * 0.3, ..parts.map(part => one-line(part, width, small, least))))
  }
}

// A number is never cut.
#let figure-in(words, width, size) = context one-line(words, width, legible(size), 1pt)

#let at(x, y, width, height, body, to: center, ..style) = place(
  top + left, dx: x, dy: y, box(width: width, height: height, ..style, align(to + horizon, body)),
)

#let masthead(section, theme, width) = {
  let (gap, lines) = if theme.printed { (8pt, 2) } else { (6pt, 1) }
  block(sticky: true, below: gap + 2pt, stack(
    spacing: gap,
    text(weight: 700, fit(section.title, width, 15pt, least: 13pt, lines: lines)),
    ..if section.subtitle != "" { (text(fill: theme.soft, fit(section.subtitle, width, 12pt, lines: lines)),) },
    ..if theme.printed { (line(length: 32pt, stroke: (paint: theme.accent, thickness: 2pt, cap: "round")),) },
  ))
}

#let legend(theme, ..items) = if items.pos() != () {
  block(above: 9pt, text(size: legible(10pt), fill: theme.soft, items.pos().map(box).join(h(12pt, weak: true))))
}
