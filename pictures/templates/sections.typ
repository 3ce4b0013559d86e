#import "style.typ": masthead
#import "bracket.typ": bracket
#import "chart.typ": chart
#import "crosstable.typ": crosstable
#import "diamond.typ": diamond
#import "double.typ": double-bracket
#import "standings.typ": standings
#import "tables.typ": tables

#let listing(section, theme, width) = grid(
  columns: width, inset: (x: 5pt, y: 4.5pt), fill: (_, y) => if calc.even(y) { theme.band },
  ..section.lines.map(words => grid.cell(breakable: false, text(10.5pt, words))),
)

#let kinds = (
  Bracket: bracket, Chart: chart, Crosstable: crosstable, Diamond: diamond, DoubleBracket: double-bracket,
  Listing: listing, Standings: standings, Tables: tables,
)

#let show-section(section, theme, width) = {
  masthead(section, theme, width)
  kinds.at(section.kind)(section, theme, width)
}
