// What a client tells the server of each tick, in the game's order: its keys, at most one move, and that the
// tick is over. Mineflayer's own moves are held back, as it sends no end of tick and anti-cheats count them.
const { signedAngle } = require('./senses/self')

const MOVES = ['position', 'position_look', 'look', 'flying']
const DEGREES = 180 / Math.PI
const LEAST_MOVE = 2e-4
/** A player who stands still says where all the same, this often. */
const REMINDER_TICKS = 20
const KEYS = { forward: 'forward', backward: 'back', jump: 'jump', shift: 'sneak', sprint: 'sprint' }

class Ticks {
  /** Where the head points for the next move only, if not where the legs do. */
  glance = null
  /** What the server was last told. There is nothing until it has put the body somewhere. */
  told = null
  keys = ''

  constructor (bot, helm) {
    this.helm = helm
    this.bot = bot
    this.client = bot._client
    for (const name of MOVES) this.client.rewrites[name] = () => {}
    this.client.rewrites.player_input = () => this.sendKeys()
    for (const packet of ['start_configuration', 'login', 'respawn']) this.client.on(packet, () => this.forget())
    bot.on('forcedMove', () => {
      this.forget()
      this.end() // A teleport is answered with the whole of the new place.
    })
  }

  forget () {
    this.told = this.glance = null
    this.keys = ''
  }

  /** The head's direction in the server's degrees. The game's yaw runs on past a full turn, and never jumps back. */
  get rotation () {
    const { yaw, pitch } = this.glance ?? this.bot.entity
    const before = this.told?.yaw ?? 0
    const turn = signedAngle(Math.PI - yaw - before / DEGREES) * DEGREES
    return {
      yaw: Math.abs(turn) < 1e-3 ? before : Math.fround(before + turn),
      pitch: Math.fround(Math.max(-90, Math.min(90, -pitch * DEGREES)))
    }
  }

  /** Whether the server has yet to hear of a turn of the head. */
  get turned () {
    const { yaw, pitch } = this.rotation
    return yaw !== this.told?.yaw || pitch !== this.told.pitch
  }

  tick () {
    if (this.told) this.end()
  }

  end () {
    if (this.told) this.sendKeys()
    this.sendMove()
    this.client.send('tick_end', {})
    this.glance = null
  }

  sendKeys () {
    const inputs = Object.fromEntries(Object.entries(KEYS).map(([key, as]) => [key, this.bot.getControlState(as)]))
    const keys = JSON.stringify(inputs)
    if (keys !== this.keys) this.client.send('player_input', { inputs })
    this.keys = keys
  }

  sendMove () {
    const { told, turned, rotation } = this
    const { position, onGround, isCollidedHorizontally } = this.bot.entity
    const moved = !told || position.distanceTo(told.position) > LEAST_MOVE || ++told.quiet >= REMINDER_TICKS
    const flags = { onGround, hasHorizontalCollision: Boolean(isCollidedHorizontally) }
    if (told && this.helm.vehicle) {
      this.helm.sendMove(rotation)
    } else if (moved || turned || onGround !== told.onGround) {
      const name = moved ? (turned ? 'position_look' : 'position') : (turned ? 'look' : 'flying')
      this.client.send(name, { ...position, ...rotation, onGround, flags })
    }
    this.told = { ...told, ...rotation, onGround, ...moved && { position: position.clone(), quiet: 0 } }
  }
}

module.exports = { Ticks }
