# A market town: streets, the plots along them, and fields around.
#
# Wave function collapse fits the drawn pieces together by their sockets, listed as [up, right, down, left]. A name
# fits itself, `a+` fits `a-`, and `a|b` offers both. To add a building, draw it with its door at the bottom, in a size
# that is a multiple of 4, give it the sockets of `cottage`, and name it in the zones where it may stand.
landweave: 1
name: town
size: [128, 128]
min_size: [28, 28]              # on less, there is often no room for a street

params:
  radius: {default: 0.85, min: 0.3, max: 2, doc: How far the town reaches; at 1 it touches the edges of the map}
  junctions: {default: 1, min: 0.1, max: 10, doc: More junctions make smaller blocks}

tiles:
  grass:      {color: "#7fae5a", glyph: ","}
  street:     {color: "#8d8578", glyph: "="}
  pavement:   {color: "#c9c0ac", glyph: "-"}
  path:       {color: "#dccb9c", glyph: "."}
  door:       {color: "#4a2f1b", glyph: "+"}
  crop:       {color: "#d2b752", glyph: "w"}
  soil:       {color: "#9c7a48", glyph: ":"}
  flowers:    {color: "#d9a0c0", glyph: "*"}
  roof:       {color: "#c8603c", glyph: "R", walkable: false}
  roof_shade: {color: "#9c4429", glyph: "r", walkable: false}
  slate:      {color: "#6c7c98", glyph: "S", walkable: false}
  slate_shade: {color: "#4a5872", glyph: "s", walkable: false}
  stall:      {color: "#f4ead0", glyph: "M", walkable: false}
  hedge:      {color: "#55853f", glyph: "h", walkable: false}
  tree:       {color: "#2c6234", glyph: "T", walkable: false}
  water:      {color: "#4a90c8", glyph: "~", walkable: false}

passes:
  # Noise keeps the outline of the town from being a circle.
  - use: noise
    out: sprawl
    with: {frequency: 0.015, octaves: 2}

  - use: wfc
    with:
      connected: true
      through: street
      border: [lane, lawn, orchard, verge, field, copse]   # so that the edge cuts no building
      zones:
        - when: x == floor(map_width / 2) and y == floor(map_height / 2) and min(map_width, map_height) >= 64
          only: market
        - when: hypot(2 * x / map_width - 1, 2 * y / map_height - 1) + sprawl / 3 < $radius * 0.5
          only: [road, more_road, crossroads, fork, bend, dead_end, terrace, slate_terrace, shop, inn, church, market, park,
                 garden, lawn, orchard]
        - when: hypot(2 * x / map_width - 1, 2 * y / map_height - 1) + sprawl / 3 < $radius * 0.85
          only: [road, more_road, crossroads, fork, bend, dead_end, terrace, slate_terrace, shop, inn, church, market, park,
                 cottage, villa, garden, lawn, orchard, allotment]
        - when: hypot(2 * x / map_width - 1, 2 * y / map_height - 1) + sprawl / 3 > $radius * 0.8
          only: [road, more_road, crossroads, fork, bend, dead_end, lane, lane_bend, lane_fork, lane_end, cottage, villa,
                 garden, lawn, verge, orchard, allotment, field, copse, pond]
        - when: hypot(2 * x / map_width - 1, 2 * y / map_height - 1) + sprawl / 3 > $radius * 1.05
          only: [lane, lane_bend, lane_fork, lane_end, lawn, verge, orchard, field, copse, pond]

      pieces:
        # Streets. A junction fits only a road, which is long, so every block has room for plots.
        road:
          sockets: [kerb+, street-|more+|more-, kerb+, street-|more+|more-]
          symmetry: rotate
          weight: 4
          map: |
            ----------------
            ================
            ================
            ----------------
        more_road:
          sockets: [kerb+, street-|more+, kerb+, more-]
          symmetry: rotate
          weight: 4
          map: |
            ----
            ====
            ====
            ----
        crossroads:
          sockets: street+
          weight: 20 * $junctions
          map: |
            -==-
            ====
            ====
            -==-
        fork:
          sockets: [kerb+, street+, street+, street+]
          symmetry: rotate
          weight: 40 * $junctions
          map: |
            ----
            ====
            ====
            -==-
        bend:
          sockets: [kerb+, street+, street+, kerb+]
          symmetry: rotate
          weight: 2
          map: |
            ----
            -===
            -===
            -==-
        dead_end:
          sockets: [lot, kerb+, street+, kerb+]
          symmetry: rotate
          weight: 0.1
          map: |
            ----
            -==-
            -==-
            -==-

        # Lanes carry roads on into the country. They are so light that they seldom start by themselves.
        lane:
          sockets: [kerb+, more+|more-, kerb+, more+|more-]
          symmetry: rotate
          weight: 0.0001
          map: |
            ....
            ====
            ====
            ....
        lane_bend:
          sockets: [kerb+, more+, more+, kerb+]
          symmetry: rotate
          weight: 0.00001
          map: |
            ,...
            .===
            .===
            .==.
        lane_fork:
          sockets: [kerb+, more+, more+, more+]
          symmetry: rotate
          weight: 0.000005
          map: |
            ....
            ====
            ====
            .==.
        lane_end:
          sockets: [lot, kerb+, more+, kerb+]
          symmetry: rotate
          weight: 0.00001
          map: |
            ,..,
            .==.
            .==.
            .==.

        # Plots. The front faces a street, the sides may, and the back never does.
        terrace:
          sockets: [lot, lot|kerb-, kerb-, lot]
          symmetry: all
          weight: 4
          map: |
            ,,,h
            ,*,h
            rrr,
            rrr,
            RRR,
            RRR,
            R+R,
            ,.,,
        slate_terrace:
          sockets: [lot, lot|kerb-, kerb-, lot]
          symmetry: all
          weight: 3
          map: |
            ,,,,
            ss,,
            sS,,
            ssss
            ssss
            SSSS
            SSSS
            S+SS
        shop:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: all
          weight: 2
          map: |
            ,,,,,,,,
            rRR,,TT,
            rRR,,TT,
            rrrrrrr,
            rrrrrrr,
            RRRRRRR,
            RRR+RRR,
            -MM-MM--
        cottage:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: all
          weight: 6
          map: |
            ,,,,,,TT
            ,rrrrr,T
            ,rrrrr,,
            ,RRRRR,,
            ,RR+RR,,
            ,*,.,*,,
            ,,,.,,,,
            hhh.hhh,
        villa:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: all
          weight: 4
          map: |
            ,,,,,,,,
            ,ssssss,
            ,ssssss,
            ,sSSSSS,
            ,sSS+SS,
            ,sS,.,,,
            ,sS,.*T,
            ,,,,.,,,
        inn:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: rotate
          weight: 0.5
          map: |
            ,,,,,,,,,,,,
            ,rrrrrrrrrr,
            ,rrrrrrrrrr,
            ,rRRRRRRRRr,
            ,rRRR++RRRr,
            ,rRR....RRr,
            ,rRR....RRr,
            ,,,,....,,,,
        church:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: rotate
          weight: 0.1
          map: |
            ,,,,,,,,,,,,
            ,TT,,sS,,,T,
            ,TT,ssSS,,,,
            ,,,,ssSS,,,,
            ,ssssssssss,
            ,ssssssssss,
            ,SSSSsSSSSS,
            ,SSSssSSSSS,
            ,,,,ssSS,,,,
            ,*,,ssSS,,*,
            ,,,,ssSS,,,,
            ,*,,ssSS,,*,
            ,,,,ssSS,,,,
            ,T,,s++S,,T,
            ,,,,,..,,,,,
            ,hhhh..hhhh,
        market:
          sockets: [lot, lot|kerb-, kerb-, kerb-]
          symmetry: rotate
          weight: 0.01
          map: |
            ------------
            -MM--MM--MM-
            -MM--MM--MM-
            ------------
            ------------
            -TT--~~--TT-
            -TT--~~--TT-
            ------------
            ------------
            -MM------MM-
            -MM------MM-
            ------------
        park:
          sockets: [lot, lot|kerb-, kerb-, lot|kerb-]
          symmetry: all
          weight: 0.1
          map: |
            ,,,,,,,,,,,,
            ,TT,,,,,,TT,
            ,TT......TT,
            ,,..,~~,..,,
            ,,.,~~~~,.,,
            ,,.,~~~~~.*,
            ,*.,,~~~,.,,
            ,,..,,,,..,,
            ,T,......,,,
            ,TT,,..,,TT,
            ,,,,*..*,TT,
            ,,,,,..,,,,,
        garden:
          sockets: [lot, lot|kerb-, kerb-, lot]
          symmetry: all
          weight: 0.02
          map: |
            ,,,,
            ,TT,
            ,TT,
            ,,,,
            ,*,,
            ,,*,
            ,,,,
            ,hh,

        # What lies behind the plots, and outside the town.
        lawn: {tile: grass, sockets: lot, weight: 0.05}
        verge: {tile: grass, sockets: [lot, lot|kerb-, kerb-, lot], symmetry: all, weight: 0.0005}
        orchard:
          sockets: lot
          symmetry: rotate
          weight: 0.03
          map: |
            ,,,,
            TT,,
            TT,,
            ,,,,
        allotment:
          sockets: lot
          symmetry: rotate
          weight: 0.01
          map: |
            ,,,,
            ,:::
            ,www
            ,:::
        copse:
          sockets: lot
          symmetry: all
          weight: 0.04
          map: |
            ,,TT,,,,
            ,TTTT,T,
            ,TTTTTT,
            TTTTTTTT
            ,TTTTTTT
            ,,TTTTT,
            ,TT,TTT,
            ,,,,,T,,
        pond:
          sockets: lot
          symmetry: all
          weight: 0.003
          map: |
            ,,,,,,,,
            ,,~~~,,,
            ,~~~~~,,
            ,~~~~~~,
            ,,~~~~~,
            ,,,~~~,,
            ,T,,,,,,
            ,,,,,,,,
        field:
          sockets: [lot|kerb-, lot, lot, lot]
          symmetry: rotate
          weight: 0.04
          map: |
            ,,,,,,,,,,,,
            ,wwwwwwwwww,
            ,::::::::::,
            ,wwwwwwwwww,
            ,::::::::::,
            ,wwwwwwwwww,
            ,::::::::::,
            ,wwwwwwwwww,

guarantees:
  - use: connected
    with: {tiles: [street, pavement, path, door]}
