// One picture, 360 points wide: a point is a pixel on a phone.
#import "style.typ": base, screen
#import "sections.typ": show-section

#let data = json(bytes(sys.inputs.document))
#set page(width: 360pt, height: auto, margin: (x: 10pt, top: 14pt, bottom: 12pt), fill: screen.paper)
#show: base.with(data.fonts, screen)

#show-section(data.sections.first(), screen, 340pt)
