# Caves inside an island's rock: one branch makes the island, another makes caves everywhere, and a mask joins them.
landweave: 1
extends: archipelago
params: {layout: continent}
tiles:
  rock: {color: "#4a4d55", glyph: "#", walkable: false}
  cavern: {color: "#b9ab94", glyph: "_"}

passes:
  - id: variety           # broad massifs in place of small patches
    with:
      frequency: 4 / map_width
      octaves: 3
      patches: [{tile: dirt, above: -0.05}, {tile: stone, above: 0.08}]
  - remove: clearings

  - id: caves             # a group: within it, `terrain` means the layer `caves`
    out: caves
    passes:
      - use: fill
        with: {weights: {rock: 0.5, cavern: 0.5}}
      - use: automaton
        with: {alive: rock, dead: cavern, iterations: 4}
  - use: merge
    in: caves
    where: terrain == stone
  - use: connect          # tunnels to the caverns that the rock shuts in
    with: {tile: cavern}

guarantees:
  - id: shoreline
    with: {tiles: [grass, dirt, stone, rock]}
keep: [terrain]
