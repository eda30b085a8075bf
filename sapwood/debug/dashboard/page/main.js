// Asks for a frame, shows it, and asks again. The page pulls, so a slow one only sees fewer frames.

import { fetchFrame, sendControl } from './api.js'
import { byId, setRate } from './dom.js'
import { mapStamp } from './map.js'
import { minecraftBadges, showMinecraft } from './minecraft.js'
import { showBadges, showMind, showSenses } from './panels.js'
import { lastEntry, showTimeline } from './timeline.js'
import { showTree } from './tree.js'

const PAUSE_MS = 250
const scrubber = byId('scrubber')
let shown = null
let rolling = false
let lost = false

function complain (text) {
  byId('trouble').textContent = text
  byId('trouble').hidden = !text
}

function showControls ({ pace, replay, orders }) {
  byId('pace').hidden = !pace
  byId('orders').hidden = !orders
  byId('replay').hidden = !replay
  if (pace) byId('play').disabled = !pace.paused
  if (pace && !shown) byId('speed').value = pace.speed
  if (replay && !shown) Object.assign(scrubber, { min: replay.first, max: replay.last, value: replay.first })
}

async function refresh () {
  if (rolling) scrubber.valueAsNumber += Math.ceil((shown.rate * PAUSE_MS) / 1000)
  if (shown?.replay && shown.tick === scrubber.valueAsNumber) return
  const when = shown?.replay ? { tick: scrubber.value } : { since: lastEntry() }
  const frame = await fetchFrame({ map: mapStamp(), ...when })
  if (!frame) return
  showControls(frame)
  setRate(frame.rate)
  const minecraft = frame.game === 'minecraft'
  showBadges(frame, minecraft ? minecraftBadges(frame) : [])
  showTree(frame.tree)
  if (minecraft) showMinecraft(frame)
  else showSenses(frame)
  showMind(frame.portrait)
  showTimeline(frame.entries, Boolean(frame.replay))
  shown = frame
}

async function watch () {
  try {
    if (!document.hidden) await refresh()
    if (lost) complain('')
    lost = false
  } catch (error) {
    lost = true
    complain(`Sapwood is not answering: ${error.message}`)
  }
  setTimeout(watch, shown?.replay && !rolling ? PAUSE_MS / 5 : PAUSE_MS)
}

const send = (control) => sendControl(control).then(() => complain(''), (error) => complain(error.message))

byId('orders').onsubmit = (event) => {
  event.preventDefault()
  if (byId('order').value.trim()) send({ do: 'order', text: byId('order').value })
  byId('order').value = ''
}
for (const button of document.querySelectorAll('[data-order]')) {
  button.onclick = () => send({ do: 'order', text: button.dataset.order })
}
byId('step').onclick = () => send({ do: 'step' })
byId('play').onclick = () => send({ do: 'play' })
byId('speed').onchange = ({ target }) => send({ do: 'speed', speed: Number(target.value) })
byId('roll').onclick = ({ target }) => {
  rolling = !rolling
  target.textContent = rolling ? 'Hold' : 'Play'
}

watch()
