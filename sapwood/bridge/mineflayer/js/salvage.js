// What can be had from a packet with an item that cannot be read.
//
// An item's components carry no lengths, so one whose layout is unknown hides everything after it in the packet.
// Its kind and count come first, though, and the rest of a window can be asked for again: see `windows.js`.

/** The fields that come before the items. */
const HEADS = {
  window_items: { windowId: 'varint', stateId: 'varint', count: 'varint' },
  set_slot: { windowId: 'ContainerID', stateId: 'varint', slot: 'i16' },
  set_player_inventory: { slotId: 'varint' },
  set_cursor_item: {}
}
const EMPTY = { itemCount: 0 }
const MOST_SLOTS = 128

const holdsItems = (name) => name in HEADS

/** The packet's fields, if it is one of those above and they can be read. */
function salvage (name, proto, buffer, offset) {
  if (!holdsItems(name)) return undefined
  const read = (fields) => Object.fromEntries(Object.entries(fields).map(([field, type]) => {
    const { value, size } = proto.read(buffer, offset, type)
    offset += size
    return [field, value]
  }))
  try {
    const head = read(HEADS[name])
    if (name === 'window_items') {
      return { ...head, items: Array(Math.min(head.count, MOST_SLOTS)).fill(EMPTY), carriedItem: EMPTY, blank: true }
    }
    const item = read({ itemCount: 'varint', itemId: 'varint' })
    // The bytes tell which such items stack together.
    item.components = [{ type: 'unreadable', data: buffer.toString('base64', offset) }]
    return { ...head, item, contents: item }
  } catch {
    return undefined
  }
}

module.exports = { holdsItems, salvage }
