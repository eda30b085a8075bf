// The packets that commands share, and the two ways to learn that the server has dealt with one.
//
// Mineflayer's own dig, place and click show their effect before the server has agreed to it. These
// predict nothing, so what the senses show is what the server sent.
const { EventEmitter } = require('node:events')
const { Vec3 } = require('vec3')
const { Helm } = require('./helm')
const { Failure, until } = require('./script')
const { isSleeping } = require('./senses/metadata')
const { StationView } = require('./stations')
const { Ticks } = require('./ticks')
const { Windows } = require('./windows')

const ANSWER_TICKS = 100
const FACES = ['down', 'up', 'north', 'south', 'west', 'east']
const DIG_ACTIONS = { start: 0, abort: 1, finish: 2, release: 5 }

const vec = ([x, y, z]) => new Vec3(x, y, z)

class Wire extends EventEmitter {
  sequence = 0
  acknowledged = 0
  asked = 0
  answered = 0
  /** Where the open window's block is. */
  windowAt = null
  /** The posture asked for, which a command may leave for a moment. */
  sneaking = false
  /** Whether the legs need the yaw. */
  steering = false
  usingItem = false
  /** The last point that was looked or shot at, which is where a drawn bow is loosed. */
  aim = null
  /** The server's measure of spam. */
  chatter = 0

  constructor (bot) {
    super()
    this.bot = bot
    this.client = bot._client
    this.helm = new Helm(bot, this)
    this.ticks = new Ticks(bot, this.helm)
    this.station = new StationView(bot)
    this.windows = new Windows(bot, this)
    this.client.on('acknowledge_player_digging', ({ sequenceId }) => {
      this.acknowledged = Math.max(this.acknowledged, sequenceId)
      this.emit('answer')
    })
    this.client.on('statistics', () => {
      this.answered = Math.min(this.answered + 1, this.asked)
      this.emit('answer')
    })
    bot.on('login', () => { this.answered = this.asked })
    for (const newBody of ['login', 'respawn']) bot.on(newBody, () => this.crouch(this.sneaking = false))
  }

  tick () {
    this.chatter = Math.max(0, this.chatter - 1)
    if (!this.steering) this.bot.setControlState('sprint', false)
  }

  /** Wait until the last dig or click on a block is acknowledged, which follows the changes it caused. */
  * acknowledgement () {
    const { sequence } = this
    yield* this.awaitServer(() => this.acknowledged >= sequence)
  }

  /** Ask for statistics: a server answers that once, and after everything that was sent before. */
  ask () {
    this.client.write('client_command', { actionId: 'request_stats' })
    return ++this.asked
  }

  * roundTrip () {
    const question = this.ask()
    yield* this.awaitServer(() => this.answered >= question)
  }

  * awaitServer (condition) {
    if (yield* until(condition, ANSWER_TICKS)) return
    this.answered = this.asked // Or else one lost answer would leave every later question waiting for the next.
    throw new Failure('lost', 'the server did not answer')
  }

  /** Turn to a point. While the legs steer it is only a glance, and they keep their heading. */
  lookAt (point) {
    const { position, eyeHeight } = this.bot.entity
    const { x, y, z } = point.minus(position.offset(0, eyeHeight, 0))
    this.turn(Math.atan2(-x, -z), Math.atan2(y, Math.hypot(x, z)))
  }

  /** The server hears of it with the move that ends this tick. */
  turn (yaw, pitch) {
    if (this.steering) this.ticks.glance = { yaw, pitch }
    else this.bot.look(yaw, pitch, true)
  }

  /** Wait until the server has heard of the last turn, for an action that goes by the way the player faces. */
  * turning () {
    if (this.ticks.turned) yield
  }

  crouch (down) {
    const { bot } = this
    if (bot.getControlState('sneak') === down) return
    bot.setControlState('sneak', down)
    // From 1.21.3 Mineflayer sends only the key, which servers before 1.21.6 do not take as a crouch.
    if (bot.supportFeature('newPlayerInputPacket') && bot.registry.version['<']('1.21.6')) {
      this.act(down ? 'start_sneaking' : 'stop_sneaking')
    }
  }

  wake () {
    if (isSleeping(this.bot, this.bot.entity)) this.act('stop_sleeping')
  }

  act (actionId) {
    this.client.write('entity_action', { entityId: this.bot.entity.id, actionId, jumpBoost: 0 })
  }

  dig (action, { block, face }) {
    this.client.write('block_dig', {
      status: DIG_ACTIONS[action], location: vec(block), face: FACES.indexOf(face), sequence: ++this.sequence
    })
  }

  /** Right-click a block, crouching or standing for just that moment. */
  clickBlock ({ block, face, point, sneak }, offhand = false) {
    const cursor = vec(point).minus(vec(block))
    this.crouch(sneak)
    this.client.write('block_place', {
      hand: Number(offhand),
      location: vec(block),
      direction: FACES.indexOf(face),
      cursorX: cursor.x,
      cursorY: cursor.y,
      cursorZ: cursor.z,
      insideBlock: false,
      worldBorderHit: false,
      sequence: ++this.sequence
    })
    this.bot.swingArm(offhand ? 'left' : 'right')
    this.crouch(this.sneaking)
  }

  /** Right-click with an item, along the last turn of the head. */
  useItem (offhand) {
    const { yaw: x, pitch: y } = this.ticks.rotation
    this.client.write('use_item', { hand: Number(offhand), sequence: ++this.sequence, rotation: { x, y } })
  }

  releaseItem () {
    this.dig('release', { block: [0, 0, 0], face: 'down' })
  }
}

module.exports = { Wire, vec }
