// One tick of motion for a mob or a dropped stack.

/** Returns whether a wall stopped it. */
function drift (thing, gravity) {
  const { world, velocity, width, height } = thing
  const blockedAt = (position) => world.obstruction(position, width, height)
  const inside = blockedAt(thing.position)
  if (inside !== undefined) {
    thing.position.y = inside // Whatever a block is put on ends up on top of it.
    return false
  }

  const wet = world.block(thing.position.floored()).name === 'water'
  velocity.y = wet ? 0.05 : velocity.y - gravity
  const floor = blockedAt(thing.position.offset(0, velocity.y, 0))
  thing.onGround = floor !== undefined && velocity.y < 0
  if (floor === undefined) thing.position.y += velocity.y
  else if (thing.onGround) thing.position.y = floor
  velocity.y = floor === undefined ? velocity.y * 0.98 : 0

  let stopped = false
  for (const axis of ['x', 'z']) {
    if (Math.abs(velocity[axis]) < 0.003) continue
    const next = thing.position.clone()
    next[axis] += velocity[axis]
    if (blockedAt(next) === undefined) thing.position = next
    else stopped = true
    velocity[axis] *= thing.onGround ? 0.55 : thing.name === 'item' ? 0.98 : 0.91
  }
  return stopped
}

module.exports = { drift }
