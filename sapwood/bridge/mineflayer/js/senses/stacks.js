// An item as Python's `Stack`.
const { rows: POTIONS } = require('../../../../game/data/potions.json')
const { clean } = require('../secrets')

/** The name of an item whose components could not be read, so that it too counts as special. */
const UNREADABLE_NAME = '?'

const component = (item, type) => item.componentMap.get(type)?.data

function enchantments (bot, item, type = 'enchantments') {
  return (component(item, type)?.enchantments ?? [])
    .map(({ id, level }) => [bot.serverNames.enchantment?.[id] ?? 'unknown', level])
}

function nameOf (bot, item) {
  if (item.componentMap.has('unreadable')) return UNREADABLE_NAME
  // An anvil sets the first, and a plugin's own items have the second.
  const name = component(item, 'custom_name') ?? component(item, 'item_name')
  return name && clean(bot.plainText(name))
}

/** Each potion counts as an item of its own, and water as the plain one. The table is in the order of their ids. */
function itemName (item) {
  const [potion = 'water'] = POTIONS[component(item, 'potion_contents')?.potionId] ?? []
  return potion !== 'water' && item.name.endsWith('potion') ? `${potion}_${item.name}` : item.name
}

function trimOf (bot, item) {
  const { trim_pattern: patterns, trim_material: materials } = bot.serverNames
  const trim = component(item, 'trim')
  return trim && [patterns?.[trim.pattern.patternId] ?? 'unknown', materials?.[trim.material.materialId] ?? 'unknown']
}

function stack (bot, item) {
  if (!item) return null
  const all = [...enchantments(bot, item), ...enchantments(bot, item, 'stored_enchantments')]
  return {
    item: itemName(item),
    count: item.count,
    wear: component(item, 'damage') || undefined,
    enchantments: all.length ? all.sort(([a], [b]) => a < b ? -1 : 1) : undefined,
    name: nameOf(bot, item),
    penalty: component(item, 'repair_cost') || undefined,
    trim: trimOf(bot, item)
  }
}

const isSpecial = ({ enchantments, name, trim }) => [enchantments, name, trim].some((mark) => mark !== undefined)
const isLike = (a, b) => a.name === b.name && ['enchantments', 'trim'].every((key) => String(a[key]) === String(b[key]))

module.exports = { enchantments, isLike, isSpecial, itemName, stack }
