// Writes the blocks, shapes, items and entities of sapwood/game/data/ from PrismarineJS's minecraft-data (MIT).
// Run export_datapack.py after it, for recipes and drops.
//
//   NODE_PATH=<a node_modules with minecraft-data 3.119.0> node scripts/export_rules.js
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const dataOf = require('minecraft-data')

// Each release that added something, oldest first, with the nearest one that minecraft-data has.
const RELEASES = [['1.21'], ['1.21.2', '1.21.3'], ['1.21.4'], ['1.21.5'], ['1.21.6'], ['1.21.7', '1.21.8'], ['1.21.9'],
  ['1.21.11'], ['26.1']].map(([name, nearest = name]) => ({ name, data: dataOf(nearest) }))
const { data } = RELEASES.at(-1)

const FOLDER = path.join(__dirname, '..', 'sapwood', 'game', 'data')
const SOURCE = `minecraft-data ${require('minecraft-data/package.json').version} (MIT, PrismarineJS)`
const TIERS = ['wooden', 'stone', 'iron', 'diamond']

function write (name, columns, rows) {
  const head = JSON.stringify({ version: 1, source: SOURCE, columns }).slice(0, -1)
  const lines = rows.map(row => JSON.stringify(row)).join(',\n')
  fs.writeFileSync(path.join(FOLDER, `${name}.json`), `${head},"rows":[\n${lines}\n]}\n`)
}

// These were listed earlier than they could be had without an experiment turned on, or under another name.
const MENDED_RELEASES = [[/pale_(?!oak_shelf)|creaking/, '1.21.4'], [/^bundle$/, '1.21.2'], [/^iron_chain$/, '1.21']]

function since (table, name) {
  const mended = MENDED_RELEASES.find(([pattern]) => pattern.test(name))
  return mended?.[1] ?? RELEASES.find(release => release.data[table][name]).name
}

// minecraft-data files some pickaxe blocks under a tag that only says which pickaxe is too weak.
const MENDED_MATERIALS = { incorrect_for_wooden_tool: 'mineable/pickaxe', coweb: 'cobweb', default: '' }

function materials (block) {
  if (block.name === 'bamboo') return [block.material, 'axe'] // It has room for only one of the two.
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
      new Set(used).size === 1 ? [used[0]] : used, since('blocksByName', block.name)
    ]
  })
  write('blocks', ['name', 'first state', 'last state', 'default state', 'hardness', 'resistance', 'materials',
    'harvest tier', 'light', 'light filtered', 'transparent', 'properties', 'shape of each state, or of all',
    'since'], rows)
  write('shapes', ['collision boxes in sixteenths'], [...numbers.keys()].map(shape => JSON.parse(shape)))
}

function exportItems () {
  const rows = data.itemsArray.map(({ name, displayName, stackSize, maxDurability = 0 }) => {
    // By name, as the ids of foods are not those of items. Only a nautilus can eat a bucket of fish.
    const { foodPoints = 0, saturation = 0 } = (!name.endsWith('_bucket') && data.foodsByName[name]) || {}
    return [name, displayName, stackSize, maxDurability, foodPoints, +saturation.toFixed(1), since('itemsByName', name)]
  })
  write('items', ['name', 'shown as', 'stack size', 'durability', 'food', 'saturation', 'since'], rows)
}

function exportEntities () {
  const rows = data.entitiesArray.map(({ name, width, height }) => [name, width, height, since('entitiesByName', name)])
  write('entities', ['name', 'width', 'height', 'since'], rows)
}

exportBlocks()
exportItems()
exportEntities()
