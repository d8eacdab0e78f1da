# Dunes, mesas and salt pans, with oases and the roads between their towns.
#
#   landweave run examples/desert --seed 3 -o desert.png
landweave: 1
name: desert
size: [320, 220]
min_size: [280, 200]

params:
  mesas: {default: 0.5, min: 0, max: 1, doc: How much of the land is bare rock}
  spacing: {default: 46, min: 40, max: 60, doc: The least distance between two oases}

tiles:
  sand:   {color: "#e8c98c", glyph: "."}
  crest:  {color: "#f3dba6", glyph: "'"}
  dune:   {color: "#d8b070", glyph: ":"}
  gravel: {color: "#cfa672", glyph: ";"}
  salt:   {color: "#f2ecdc", glyph: "_"}
  scrub:  {color: "#b9b56a", glyph: "\""}
  grass:  {color: "#69a24d", glyph: ","}
  road:   {color: "#8c6a48", glyph: "="}
  track:  {color: "#b8905e", glyph: "+"}
  yard:   {color: "#a9794f", glyph: "-"}
  cliff:  {color: "#86452f", glyph: "#", walkable: false}
  mesa:   {color: "#b96f45", glyph: "%", walkable: false}
  summit: {color: "#cf8a58", glyph: "^", walkable: false}
  water:  {color: "#2f9fb8", glyph: "~", walkable: false}
  adobe:  {color: "#fffaf0", glyph: "H", walkable: false}
  dome:   {color: "#3566a8", glyph: "O", walkable: false}
  pillar: {color: "#6f625a", glyph: "I", walkable: false}

markers:
  palm:   {color: "#1d5c30", glyph: "Y", shape: cross}
  cactus: {color: "#6f8f45", glyph: "!", shape: dot}
  oasis:  {shape: none}
  town:   {shape: none}
  ruin:   {shape: none}
  road:   {shape: none}

passes:
  - id: relief
    use: noise
    with: {frequency: 0.011, octaves: 5, gain: 0.48, warp: 14}
  - id: uplift
    use: formula
    with: {value: height + 0.4 * ($mesas - 0.5)}
  - id: wind
    use: noise
    out: dunes
    with: {frequency: 0.11, octaves: 1, stretch: 4, warp: 14, warp_frequency: 0.02}
  - id: grain
    use: noise
    out: grain
    with: {frequency: 0.07, octaves: 3}

  # `offset` reads another cell: the height two rows up, which shows the south face of each mesa.
  - id: north
    use: formula
    out: north
    with: {value: height, offset: [0, -2]}

  - id: land
    use: classify
    with:
      rules:
        - {when: height > 0.62, tile: summit}
        - {when: north > 0.62, tile: cliff}
        - {when: height > 0.38, tile: mesa}
        - {when: north > 0.38, tile: cliff}
        - {when: height > 0.24 + 0.1 * grain, tile: gravel}
        - {when: height < -0.66, tile: salt}
        - {when: dunes > 0.3 and height < 0.1, tile: crest}
        - {when: dunes < -0.3 and height < 0.1, tile: dune}

  # An oasis is a point. `proximity` turns the points into a field, and noise makes its rings ragged.
  - id: springs
    use: scatter
    out: places
    with:
      kind: oasis
      spacing: $spacing
      when: -0.55 < height < 0.1 and 20 < x < map_width - 20 and 20 < y < map_height - 20
  - id: thirst
    use: proximity
    in: places
    out: thirst
    with: {to: oasis, within: 40}
  - id: lushness
    use: noise
    out: lushness
    with: {frequency: 0.03, octaves: 3, gain: 0.6}
  - id: dryness
    use: formula
    out: dryness
    with: {value: thirst * (1 + 0.65 * lushness)}
  - id: oases
    use: classify
    where: walkable(terrain)
    with:
      rules:
        - {when: dryness < 5.5, tile: water}
        - {when: dryness < 10 + 2 * grain, tile: grass}
        - {when: dryness < 14 + 5 * grain, tile: scrub}

  # A town needs flat, dry ground at the rim of an oasis. That ring is thin, so the sites have to seek it.
  - id: room
    use: proximity
    out: room
    with: {when: not walkable(terrain), within: 8}
  - id: towns
    use: scatter
    out: places
    with:
      kind: town
      spacing: 32
      seek: true
      when: room >= 7 and thirst < 15 and 8 < x < map_width - 8 and 8 < y < map_height - 8
  - id: ruins
    use: scatter
    out: places
    with: {kind: ruin, spacing: 70, when: room >= 7 and thirst >= 36 and 8 < x < map_width - 8 and 8 < y < map_height - 8}

  - use: structures
    in: {props: places}
    with:
      mirror: true
      transparent: sand
      drawings:
        - kind: town
          map: |
            ...HHH-HH..
            .---HH-HH-.
            HH-OO----HH
            HH-OO----HH
            -----------
            -----------
            HH-------HH
            HH-HHH-HHH.
            ...HHH-HHH.
        - kind: town
          map: |
            HHHHH-HHHHH
            H---------H
            H-OO---HH-H
            H-OO---HH-H
            -----------
            H---------H
            H-HHH--HH-H
            H---------H
            HHHHH-HHHHH
        - kind: town
          map: |
            ..HH-....
            ..HH-HHH.
            -----HHH.
            HH-------
            HH----OO.
            ..HHH-OO.
            ..HHH-...
        - kind: ruin
          map: |
            II-I..I
            I-----.
            .--;--I
            I--;--.
            I.II-II

  # Roads shun soft dunes, salt and gardens. A little noise in the cost keeps them from running dead straight.
  - use: roads
    in: {props: places}
    with:
      between: town
      cost: 2 + 1.5 * grain + 2 * (terrain in [dune, crest]) + 6 * (terrain in [salt, grass]) + 6 / room
      width: 2
      detour: 1.7

  # Tracks lead from the roads to the ruins. A "bridge" from road to road leaves the roads as they are.
  - id: tracks
    use: roads
    in: {props: places}
    with:
      between: [town, ruin]
      tile: track
      cost: if(terrain == road, 0.6, 2 + 1.8 * grain + 2 * (terrain in [dune, salt]))
      bridges: {road: road}

  # A valley that the mesas shut in gets a gorge that leads to it or, if it is small, becomes rock.
  - {use: connect, with: {tile: gravel, width: 2, min_size: 150, filler: cliff}}

  - id: plants
    use: scatter
    with:
      spacing: 2
      kinds:
        - {kind: palm, tiles: grass, share: 0.6}
        - {kind: palm, tiles: scrub, share: 0.08}
        - {kind: cactus, tiles: gravel, share: 0.06}

guarantees:
  - connected
  - {use: holds, with: {that: towns.placed >= 4, otherwise: there are too few towns}}

keep: [terrain, places, roads, props]
