// An item as Python's `Stack`.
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

function stack (bot, item) {
  if (!item) return null
  const all = [...enchantments(bot, item), ...enchantments(bot, item, 'stored_enchantments')]
  return {
    item: item.name,
    count: item.count,
    wear: component(item, 'damage') || undefined,
    enchantments: all.length ? all.sort(([a], [b]) => a < b ? -1 : 1) : undefined,
    name: nameOf(bot, item)
  }
}

const isSpecial = ({ enchantments, name }) => enchantments !== undefined || name !== undefined
const isLike = (a, b) => a.name === b.name && String(a.enchantments) === String(b.enchantments)

module.exports = { enchantments, isLike, isSpecial, stack }
