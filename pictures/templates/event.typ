// An event on A4.
#import "style.typ": base, fit, paper
#import "sections.typ": show-section

#let data = json(bytes(sys.inputs.document))
#let width = 210mm - 2 * 18mm
#set document(title: data.title)
#show: base.with(data.fonts, paper)
#set page(paper: "a4", margin: (x: 18mm, top: 16mm, bottom: 20mm), footer: context {
  set text(9pt, paper.soft)
  grid(columns: (1fr, auto), fit(data.title, width - 60pt, 9pt), counter(page).display("1 / 1", both: true))
})

#text(weight: 700, fit(data.title, width, 24pt, least: 16pt, lines: 2))
#block(above: 10pt, line(length: 100%, stroke: 1pt))
#for section in data.sections {
  let flows = section.kind in ("Standings", "Listing", "Tables")
  block(above: 22pt, breakable: flows, show-section(section, paper, width))
}
