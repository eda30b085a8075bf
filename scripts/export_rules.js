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

function exportItems () {
  write('items', ['name', 'shown as', 'stack size', 'durability', 'food', 'saturation'], data.itemsArray.map(item => {
    const food = data.foodsByName[item.name] // By name: the ids of foods are not those of items.
    return [item.name, item.displayName, item.stackSize, item.maxDurability ?? 0, food?.foodPoints ?? 0, food?.saturation ?? 0]
  }))
}

// Only the blocks that do not simply drop themselves. Counts and chances are in drops.py.
function exportDrops () {
  const rows = data.blocksArray
    .filter(block => data.itemsByName[block.name])
    .map(block => [block.name, block.drops[0] ? data.items[block.drops[0]].name : null])
  write('drops', ['block', 'item'], rows.filter(([block, item]) => block !== item))
}

function exportEntities () {
  write('entities', ['name', 'width', 'height'], data.entitiesArray.map(({ name, width, height }) => [name, width, height]))
}

const itemsLike = pattern => data.itemsArray.map(item => item.name).filter(name => pattern.test(name))
const COLOURS = itemsLike(/_wool$/).map(wool => wool.replace('_wool', ''))

// minecraft-data expands each recipe by material, and leaves some materials out. This gives them back.
function mend (result, choices) {
  const [first] = choices
  const wood = result.match(/^(.*)_planks$/)?.[1]
  if (wood) return itemsLike(new RegExp(`^(stripped_)?${wood}_(log|wood|stem|hyphae|block)$`))
  const dyed = result.match(/_(wool|carpet|bed)$/)?.[0]
  if (dyed && first.endsWith(dyed)) return COLOURS.map(colour => colour + dyed).filter(item => item !== result)
  if (first === 'coal' && ['campfire', 'fire_charge'].includes(result)) return ['coal', 'charcoal']
  if (first === 'soul_sand' && result === 'soul_campfire') return ['soul_sand', 'soul_soil']
  return choices
}

// A row is [item, count, pattern, choices]. Letter a of the pattern stands for any of the first choices, b for any
// of the second; the pattern is a list of rows, or one string when the shape does not matter.
function recipeRow (result, variants) {
  const { inShape, result: { count } } = variants[0]
  const cellsOf = variant => variant.ingredients ?? variant.inShape.flat()
  const choices = []
  const letters = cellsOf(variants[0]).map((id, cell) => {
    if (id === null) return ' '
    const ids = [...new Set(variants.map(variant => cellsOf(variant)[cell]))].sort((a, b) => a - b)
    const choice = mend(result, ids.map(each => data.items[each].name)).join()
    if (!choices.includes(choice)) choices.push(choice)
    return 'abcdefghi'[choices.indexOf(choice)]
  }).join('')
  const pattern = inShape ? letters.match(new RegExp(`.{${inShape[0].length}}`, 'g')) : letters
  return [result, count, pattern, choices.map(choice => choice.split(','))]
}

function exportRecipes () {
  const rows = []
  for (const [id, variants] of Object.entries(data.recipes)) {
    const alike = new Map()
    for (const variant of variants.filter(({ result }) => result.count > 0)) {
      const outline = variant.inShape?.map(row => row.map(cell => cell !== null)) ?? variant.ingredients.length
      const key = JSON.stringify([variant.result.count, outline])
      alike.set(key, [...alike.get(key) ?? [], variant])
    }
    for (const group of alike.values()) rows.push(recipeRow(data.items[id].name, group))
  }
  for (const holder of ['bundle', 'shulker_box']) { // Dyeing these is a "transmute" recipe, which it lacks.
    for (const colour of COLOURS) rows.push([`${colour}_${holder}`, 1, 'ab', [[holder], [`${colour}_dye`]]])
  }
  write('recipes', ['item', 'count', 'pattern', 'choices'], rows)
}

exportBlocks()
exportItems()
exportDrops()
exportEntities()
exportRecipes()
