// Where prismarine-physics differs from the game in what a player can climb or step on.
const CLIMBABLE = /^(ladder|vine|scaffolding|\w+_vines(_plant)?)$/
const DECK = [0, 14 / 16, 0, 1, 1, 1]
const HAIR = 0.00001
/** It rises by a whole step before it goes forward, and so hits a low lintel. The game tries less first. */
const LESSER_STEPS = [3 / 16, 8 / 16]

/** An open hatch is climbed like the ladder under it, if they face the same way. */
function canClimb (bot, block) {
  if (!block?.name.endsWith('_trapdoor')) return CLIMBABLE.test(block?.name)
  const [{ open, facing }, under] = [block.getProperties(), bot.blockAt(block.position.offset(0, -1, 0), false)]
  return open && under?.name === 'ladder' && under.getProperties().facing === facing
}

function mendFooting (bot) {
  const { physics } = bot
  const { simulatePlayer, stepHeight } = physics

  physics.simulatePlayer = (state, world) => {
    const { control, pos: { y }, onGround } = state
    const isScaffolding = (dy) => world.getBlock(state.pos.offset(0, dy, 0))?.name === 'scaffolding'
    // Crouching holds a player on a ladder, but takes them down through scaffolding.
    if (control.sneak && [0, -0.1].some(isScaffolding)) state.control = { ...control, sneak: false }
    const seen = { getBlock: (at) => asFelt(bot, world.getBlock(at), control.sneak ? -Infinity : y) }

    const attempt = (step) => {
      physics.stepHeight = step
      const copy = Object.assign(Object.create(Object.getPrototypeOf(state)), state)
      return simulatePlayer(Object.assign(copy, { pos: state.pos.clone(), vel: state.vel.clone() }), seen)
    }
    const lesser = (step) => [attempt(step + HAIR)].filter((other) => !other.isCollidedHorizontally)
    const moved = attempt(stepHeight)
    return (onGround && moved.isCollidedHorizontally && LESSER_STEPS.flatMap(lesser)[0]) || moved
  }
}

/** Whatever can be climbed passes for a ladder, and scaffolding is solid only to feet that are above it. */
function asFelt (bot, block, feet) {
  if (!canClimb(bot, block)) return block
  const deck = feet > block.position.y + 1 - HAIR ? [DECK] : []
  const shapes = block.name === 'scaffolding' ? deck : block.shapes
  return Object.assign(Object.create(block), { type: bot.registry.blocksByName.ladder.id, shapes })
}

module.exports = { canClimb, mendFooting }
