// One picture, 360 points wide. pictures/phone.py says how much of each kind keeps it legible.
#import "style.typ": base, screen
#import "sections.typ": show-section

#let data = json(bytes(sys.inputs.document))
#set page(width: 360pt, height: auto, margin: (x: 10pt, y: 10pt), fill: screen.paper)
#show: base.with(data.fonts, screen)

#show-section(data.sections.first(), screen, 340pt)
