# Open ground, where a search has the most to flood.
landweave: 1
extends: ../forty.yaml
passes:
  - {use: fill, with: {weights: {floor: 0.98, t3: 0.02}}}
  - {use: connect, with: {min_size: 4}}
  - use: endpoints
  - use: distance
  - {use: enemies, with: {area: 100, spacing: 9, budget: [40, 200], scaling: {count: 60}, pool: [{type: wolf}]}}
  - {use: navmesh, with: {radius: 2}}
guarantees: [connected, path, solvable]
