# The smallest rooms, with many locks, enemies and items.
landweave: 1
extends: ../forty.yaml
edge: wall
passes:
  - {use: bsp, with: {min_leaf: 6, min_room: 4, loops: 0.1, corridor: t20}}
  - {use: roles, with: {special: {shop: map_width * map_height / 2000}}}
  - {use: locks, with: {count: "min(60, map_width * map_height / 1500)", nesting: 0.5}}
  - use: enemies
    with:
      spacing: 1
      door_clearance: 0
      pool: [{type: rat}, {type: ogre, cost: 4, min_difficulty: 0.5}]
      required: [{type: keeper, room: shop}]
  - use: loot
    with:
      pity: {after: 4}
      no_repeat: 2
      tables: {arms: [Dagger, Sword, Mace, Bow]}
      drops: {table: arms, rooms: [combat, shop, treasure], optional: true}
guarantees:
  - connected
  - room_count
  - reachable
  - boss_farthest
  - solvable
  - {use: required, with: {content: [start, shop, {kind: door, having: {lock: copper}}]}}
  - {use: holds, with: {that: enemies.count > 0}}
