// Writes sapwood/game/data/legacy.json, the numbered blocks from before 1.13, from PrismarineJS's minecraft-data (MIT).
//
//   NODE_PATH=<a node_modules with minecraft-data 3.119.0> node scripts/export_legacy.js
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { blocks } = require('minecraft-data').legacy.pc

// It uses the names of 1.13. The first has since passed to another block, and the second cannot be made.
const MENDED = { stone_slab: 'smooth_stone_slab', petrified_oak_slab: 'oak_slab' }

const rows = Object.entries(blocks).map(([numbers, state]) => {
  const mended = state.replace(/^minecraft:(\w+)/, (_, name) => MENDED[name] ?? name)
  return JSON.stringify([...numbers.split(':').map(Number), mended])
})
const source = `minecraft-data ${require('minecraft-data/package.json').version} (MIT, PrismarineJS)`
const head = JSON.stringify({ version: 1, source, columns: ['id', 'data value', 'state'] }).slice(0, -1)
const file = path.join(__dirname, '..', 'sapwood', 'game', 'data', 'legacy.json')
fs.writeFileSync(file, `${head},"rows":[\n${rows.join(',\n')}\n]}\n`)
