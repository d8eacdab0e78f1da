# A level without rooms: a cave with a gate in a narrow passage, enemies area by area, a boss at the far end, and loot.
landweave: 1
name: cave-enemies
size: [80, 60]
min_size: [48, 36]        # a smaller cave often has no narrow passage
edge: wall

params:
  depth: {default: 3, min: 1, max: 50, doc: Deeper caves hold more and stronger enemies}

tiles:
  wall:  {color: "#2e2925", glyph: "#", walkable: false}
  floor: {color: "#b9a582", glyph: "."}
  moss:  {color: "#8fa46b", glyph: ","}

passes:
  - use: fill
    with:
      weights: {wall: 0.5, floor: 0.5}
  - use: automaton
    with: {alive: wall, dead: floor, birth: [5, 6, 7, 8], survive: [4, 5, 6, 7, 8], iterations: 5}
  - use: border
  - use: connect          # a gate needs a passage that is one cell wide
    with: {tile: floor, width: 1, min_size: 12}
  - use: endpoints

  - use: noise
    out: damp
    with: {frequency: 0.06, octaves: 2}
  - use: classify
    with:
      rules:
        - {when: terrain == floor and damp > 0.15, tile: moss}

  - use: locks
  - use: distance

  # Each square of `area` cells gets a budget, by its walking distance from the start.
  - use: enemies
    with:
      depth: $depth
      area: 12
      chance: 0.6
      budget: [1, 8]
      parity: odd
      pool:
        - {type: bat, cost: 1}
        - {type: shambler, cost: 2, weight: 4, tiles: moss}
        - {type: spider, cost: 2, weight: 2, min_difficulty: 0.25, tiles: floor}
        - {type: troll, cost: 5, weight: 2, min_difficulty: 0.6}
      boss: {type: broodmother, cost: 12, minions: [1, 4], minion_types: [bat, spider]}

  - use: loot
    with:
      level: $depth
      parity: even
      tables:
        herbs: [{item: Glowcap, rarity: common}, {item: Cave Sorrel, rarity: common}]
        lost: [Pick, Lantern, Helmet]
      drops:
        - {table: herbs, count: [0, 6], when: terrain == moss}
        - {table: lost, count: 4, progress: [0.3, 1]}

guarantees:
  - use: connected
  - use: solvable
