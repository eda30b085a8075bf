// Asks for a frame, shows it, and asks again. The page pulls, so a slow one only sees fewer frames.

import { fetchFrame, recall, refreshNow, remember, send } from './api.js'
import { showClock, wantedTime } from './clock.js'
import { showDebugger, wantsProfile } from './debugger.js'
import { button, byId, keyed, pressed, setRate, show } from './dom.js'
import { mapStamp } from './map.js'
import { minecraftBadges, showMinecraft } from './minecraft.js'
import { showBadges, showMind, showSenses } from './panels.js'
import { resetTimeline, showTimeline, wantedLines } from './timeline.js'
import { showTree } from './tree.js'
import { clearWhy } from './why.js'

const PAUSE_MS = 250
const troubles = { link: '', complaint: '', notice: '' }
let shown = null
let refreshes = 0
let wake = () => {}

function showTroubles (changed) {
  const text = Object.values(Object.assign(troubles, changed)).filter(Boolean).join(' ')
  if (byId('trouble').textContent !== text) byId('trouble').textContent = text
  byId('trouble').hidden = !text
  document.body.classList.toggle('lost', Boolean(troubles.link))
}

function showMembers ({ members }) {
  const chosen = Number(recall('member'))
  const choose = (number) => {
    remember('member', number)
    resetTimeline()
    clearWhy()
    refreshNow()
  }
  show(byId('members'), [members, chosen], () =>
    members.map((name, number) => keyed(number, pressed(number === chosen, button('', () => choose(number), name))))
  )
}

function showFrame (frame) {
  const minecraft = frame.game === 'minecraft'
  setRate(frame.rate)
  byId('orders').hidden = !frame.orders
  byId('pause-tasks').textContent = frame.portrait.paused ? 'Resume tasks' : 'Pause tasks'
  showMembers(frame)
  showClock(frame)
  showBadges(frame, minecraft ? minecraftBadges(frame) : [])
  showTree(frame)
  showDebugger(frame)
  showMind(frame.portrait)
  if (minecraft) showMinecraft(frame)
  else showSenses(frame)
  showTimeline(frame)
  showTroubles({ link: '', notice: frame.notice })
  shown = frame
}

const wanted = () => ({ member: recall('member'), ...wantedLines() })

async function refresh (asked) {
  const time = wantedTime()
  if (!asked && shown?.replay && !troubles.link && shown.tick === time.tick) return
  const before = JSON.stringify(wanted())
  const frame = await fetchFrame({ map: mapStamp(), profile: wantsProfile(), ...wantedLines(), ...time })
  if (frame && JSON.stringify(wanted()) === before) showFrame({ ...frame, asked: time })
}

async function watch () {
  for (let served = 0; ;) {
    const asked = served !== refreshes
    served = refreshes
    try {
      if (!document.hidden) await refresh(asked)
    } catch (error) {
      showTroubles({ link: `${error.message}${shown ? ` This is how things stood on tick ${shown.tick}.` : ''}` })
      showBadges(null)
    }
    if (served === refreshes) await new Promise((resolve) => setTimeout((wake = resolve), PAUSE_MS))
  }
}

addEventListener('refresh', () => {
  refreshes += 1
  wake()
})
addEventListener('resize', refreshNow)
addEventListener('complaint', ({ detail }) => showTroubles({ complaint: detail }))

const order = (text) => send({ do: 'order', text })

byId('orders').onsubmit = async (event) => {
  event.preventDefault()
  const box = byId('order')
  const text = box.value
  if (text.trim() && (await order(text.toWellFormed())) && box.value === text) box.value = ''
}
byId('pause-tasks').onclick = () => order(shown.portrait.paused ? 'resume' : 'pause')
byId('drop-tasks').onclick = () => order('stop')

watch()
