// Writes sapwood/game/data/*.json from PrismarineJS's minecraft-data (MIT), one row a line.
//
//   NODE_PATH=<a node_modules with minecraft-data 3.119.0> node scripts/export_rules.js
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const data = require('minecraft-data')('1.21.4')

const FOLDER = path.join(__dirname, '..', 'sapwood', 'game', 'data')
const SOURCE = `minecraft-data ${require('minecraft-data/package.json').version} (MIT, PrismarineJS)`
const TIERS = ['wooden', 'stone', 'iron', 'diamond']

function write (name, columns, rows) {
  const head = JSON.stringify({ version: 1, source: SOURCE, columns }).slice(0, -1)
  const lines = rows.map(row => JSON.stringify(row)).join(',\n')
  fs.writeFileSync(path.join(FOLDER, `${name}.json`), `${head},"rows":[\n${lines}\n]}\n`)
}

// minecraft-data files 93 pickaxe blocks under a tag that only says which pickaxe is too weak.
const MENDED_MATERIALS = { incorrect_for_wooden_tool: 'mineable/pickaxe', coweb: 'cobweb', default: '' }

function materials (block) {
  const mended = MENDED_MATERIALS[block.material] ?? block.material
  return mended.split(';').filter(Boolean).map(material => material.replace('mineable/', ''))
}

function harvestTier (block) {
  if (!block.harvestTools) return null
  const tools = Object.keys(block.harvestTools).map(id => data.items[id].name)
  return TIERS.findIndex(tier => tools.some(tool => tool.startsWith(tier)))
}

function properties (block) {
  return Object.fromEntries(block.states.map(({ name, values }) => [name, values ?? ['true', 'false']]))
}

function exportBlocks () {
  const { blocks: shapesOfBlock, shapes } = data.blockCollisionShapes
  const numbers = new Map()
  const number = id => {
    const sixteenths = JSON.stringify(shapes[id].map(box => box.map(edge => +(edge * 16).toFixed(3))))
    if (!numbers.has(sixteenths)) numbers.set(sixteenths, numbers.size)
    return numbers.get(sixteenths)
  }
  const rows = data.blocksArray.map(block => {
    const used = [shapesOfBlock[block.name]].flat().map(number)
    return [
      block.name, block.minStateId, block.maxStateId, block.defaultState,
      block.hardness < 0 ? null : block.hardness, block.resistance, materials(block), harvestTier(block),
      block.emitLight, block.filterLight, block.transparent, properties(block),
      new Set(used).size === 1 ? [used[0]] : used
    ]
  })
  write('blocks', ['name', 'first state', 'last state', 'default state', 'hardness', 'resistance', 'materials',
    'harvest tier', 'light', 'light filtered', 'transparent', 'properties', 'shape of each state, or of all'], rows)
  write('shapes', ['collision boxes in sixteenths'], [...numbers.keys()].map(shape => JSON.parse(shape)))
}

exportBlocks()
