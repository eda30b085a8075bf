// A stack is `{ name, count, wear, enchantments, label, penalty, trim, potion, raw }`, and an empty slot is null.
// `raw` is one more component, its name or id and its bytes in hex, so that no layout shared with the bot writes it.
const nbt = require('prismarine-nbt')
const { Serializer } = require('protodef')

// A raw component is written as custom data with a marked string, which then gives way to the bytes.
const MARKED = /\0[^]{3}raw:([\da-f]+);/g
const { createPacketBuffer } = Serializer.prototype
Serializer.prototype.createPacketBuffer = function (packet) {
  const buffer = createPacketBuffer.call(this, packet)
  if (!buffer.includes('raw:')) return buffer
  const bytes = (_, hex) => Buffer.from(hex, 'hex').toString('latin1')
  return Buffer.from(buffer.toString('latin1').replace(MARKED, bytes), 'latin1')
}

function rawComponent (serv, [kind, hex]) {
  const names = Object.values(serv.registry.protocol.types.SlotComponentType[1].mappings)
  const id = names.includes(kind) ? names.indexOf(kind) : kind
  return { type: 'custom_data', data: nbt.string(`raw:${Buffer.from([id]).toString('hex')}${hex};`) }
}

const POTIONS = { water: 0, awkward: 3, fire_resistance: 11, swiftness: 13, healing: 24 }

/** That it has a potion, which one, and no colour, no effects and, from 1.21.2, no name. */
function potionBytes (serv, potion) {
  const unnamed = serv.registry.version['<']('1.21.2') ? [] : [0]
  return Buffer.from([1, POTIONS[potion], 0, 0, ...unnamed]).toString('hex')
}

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)
const limit = (serv, { name }) => serv.registry.itemsByName[name].stackSize
const traits = ({ name, wear, enchantments, label, potion, raw }) => (
  JSON.stringify([name, wear || 0, enchantments, label, potion, raw])
)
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
  if (stack.penalty) components.push({ type: 'repair_cost', data: stack.penalty })
  if (stack.potion) components.push(rawComponent(serv, ['potion_contents', potionBytes(serv, stack.potion)]))
  if (stack.trim) {
    const material = { materialId: serv.idIn('trim_material', stack.trim.material) }
    const pattern = { patternId: serv.idIn('trim_pattern', stack.trim.pattern) }
    components.push({ type: 'trim', data: { material, pattern, showInTooltip: true } })
  }
  if (stack.raw) components.push(rawComponent(serv, stack.raw))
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
