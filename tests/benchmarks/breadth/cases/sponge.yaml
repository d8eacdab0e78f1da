# A cave that was never smoothed: a region to every dozen cells, and walks that wind.
landweave: 1
extends: ../forty.yaml
edge: wall
passes:
  - {use: fill, with: {weights: {wall: 0.53, floor: 0.3, t20: 0.17}}}
  - use: border
  - use: regions
  - {id: wide, use: connect, in: terrain, out: widened, with: {width: 3, min_size: 9}}
  - use: connect
  - use: endpoints
  - use: distance
  - {use: locks, with: {count: 5}}
  - use: enemies
    with:
      area: 6
      spacing: 1
      pool: [{type: bat, tiles: t20}, {type: troll, cost: 3, when: x % 3 == 0}]
      boss: {type: queen, minions: [0, 4]}
      required: [{type: hermit, count: 9}]
  - use: loot
    with:
      tables: {lost: [Pick, Lantern, Helmet]}
      drops: {table: lost, count: map_width * map_height / 200, when: terrain == t20}
  - use: navmesh
guarantees: [connected, path, reachable, solvable]
