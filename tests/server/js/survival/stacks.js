// A stack is `{ name, count, wear, enchantments, label }`, and an empty slot is null.
const nbt = require('prismarine-nbt')

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)
const limit = (serv, { name }) => serv.registry.itemsByName[name].stackSize
const traits = ({ name, wear, enchantments, label, raw }) => JSON.stringify([name, wear || 0, enchantments, label, raw])
const isAlike = (a, b) => traits(a) === traits(b)

/** Put a stack into some slots, onto part stacks first. Returns how many did not fit. */
function add (serv, slots, indices, stack) {
  let left = stack.count
  const alike = indices.filter((index) => slots[index] && isAlike(slots[index], stack))
  for (const index of [...alike, ...indices.filter((index) => !slots[index])]) {
    const there = slots[index]?.count ?? 0
    const moved = Math.min(left, limit(serv, stack) - there)
    if (moved > 0) slots[index] = { ...stack, count: there + moved }
    left -= moved
  }
  return left
}

const withCount = (stack, count) => count > 0 ? { ...stack, count } : null
const lessOne = (stack) => stack && withCount(stack, stack.count - 1)

function tally (slots) {
  const counts = {}
  for (const stack of slots) if (stack) counts[stack.name] = (counts[stack.name] ?? 0) + stack.count
  return counts
}

function toPacket (serv, stack) {
  if (!stack) return { itemCount: 0 }
  const components = []
  if (stack.wear) components.push({ type: 'damage', data: stack.wear })
  if (stack.enchantments) {
    const enchantments = Object.entries(stack.enchantments)
      .map(([name, level]) => ({ id: serv.idIn('enchantment', name), level }))
    const type = stack.name === 'enchanted_book' ? 'stored_enchantments' : 'enchantments'
    components.push({ type, data: { enchantments, showTooltip: true, showInTooltip: true } })
  }
  if (stack.label) components.push({ type: 'custom_name', data: nbt.string(stack.label) })
  return {
    itemCount: stack.count,
    itemId: serv.registry.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: []
  }
}

module.exports = { add, isAlike, lessOne, limit, range, tally, toPacket, withCount }
