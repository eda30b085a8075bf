// A stack is `{ name, count, wear, enchantments }`, and an empty slot is null.

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)
const limit = (serv, { name }) => serv.registry.itemsByName[name].stackSize

/** Put a stack into some slots, onto part stacks first. Returns how many did not fit. */
function add (serv, slots, indices, stack) {
  let left = stack.count
  const alike = indices.filter((index) => slots[index]?.name === stack.name)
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
    components.push({ type: 'enchantments', data: { enchantments, showTooltip: true } })
  }
  return {
    itemCount: stack.count,
    itemId: serv.registry.itemsByName[stack.name].id,
    addedComponentCount: components.length,
    removedComponentCount: 0,
    components,
    removeComponents: []
  }
}

module.exports = { add, lessOne, limit, range, tally, toPacket, withCount }
