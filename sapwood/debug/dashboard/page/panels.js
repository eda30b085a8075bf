// The header's badges, the senses of any game, and the mind.

import { byId, el, meter, show, spoken } from './dom.js'

function badgesOf (frame) {
  if (!frame) return [['alarm', 'no link to Sapwood']]
  if (frame.online === false) return [['alarm', 'offline: no link to the server']]
  const { mode, reflex, thinking, paused } = frame.portrait
  return [
    [`mode ${mode}`, mode],
    ['alarm', reflex && `reflex: ${reflex}`],
    ['thinking', thinking && 'thinking'],
    ['queued', paused && 'tasks paused'],
    ['forced', frame.forced.length > 0 && `${frame.forced.length} forced`]
  ]
}

/** With no frame, it says only that there is none. */
export function showBadges (frame, ofTheGame = []) {
  const badges = [...badgesOf(frame), ...ofTheGame].filter(([, text]) => text)
  show(byId('badges'), badges, () => badges.map(([kind, text]) => el('span', `badge ${kind}`, text)))
}

export const moodMeters = ({ feelings, mood }) => [
  ...Object.entries(feelings)
    .filter(([, level]) => level > 0)
    .map(([feeling, level]) => meter(feeling, level, 1, 'feeling', level.toFixed(2))),
  el('div', 'meter', el('span', 'label', 'mood'), mood)
]

export function showSenses ({ senses, portrait }) {
  show(byId('senses'), senses, () =>
    senses.map(([name, text]) =>
      el('div', 'sense', el('span', 'label', spoken(name)), el(text.includes('\n') ? 'pre' : 'span', 'text', text))
    )
  )
  show(byId('vitals'), [portrait.feelings, portrait.mood], () => moodMeters(portrait))
}

const line = (tag, kind, text, note) =>
  el('div', 'line', el('span', `tag ${kind}`, tag), el('span', 'text', text, note && el('small', '', note)))

function taskLine ({ state, text, requester, reason, progress }) {
  const row = line(state, state, text, [requester, reason || progress.note].filter(Boolean).join(' · '))
  if (state === 'working' && progress.total) row.lastChild.append(meter('', progress.done, progress.total, 'work'))
  return row
}

function personLine ([name, { trust, dealings }]) {
  const history = Object.entries(dealings).map(([kind, times]) => `${kind} ×${times}`).join(', ')
  return line(`trust ${trust.toFixed(2)}`, trust < 0 ? 'blocked' : 'done', name, history)
}

export function showMind ({ tasks, goals, relationships, insights, memories, places }) {
  const current = tasks.find(({ state }) => state === 'working') ?? tasks.at(-1)
  show(byId('doing'), current, () => [current && taskLine(current)])
  show(byId('mind'), [tasks, goals, relationships, insights, memories, places], () => {
    const groups = {
      Tasks: tasks.toReversed().map(taskLine),
      Goals: goals.map((goal) => line(goal.state, 'mind', goal.text, goal.reason || goal.insight)),
      People: Object.entries(relationships).map(personLine),
      Insights: insights.map(({ text, evidence }) => line('insight', 'mind', text, evidence.map((each) => each.text).join(' · '))),
      Memories: memories.toReversed().map((each) => line(`${each.kind} ${each.importance.toFixed(1)}`, 'plain', each.text)),
      Places: places.map((place) => line('place', 'plain', place.name, [...place.at, spoken(place.region ?? '')].join(' ')))
    }
    return Object.entries(groups).flatMap(([title, rows]) => [el('h3', '', title, !rows.length && el('small', '', 'none yet')), ...rows])
  })
}
