import { defineFailures } from '../common/failure.ts'

export const fail = defineFailures({
  'why.no-path': {
    en: 'Name a file, a URL or arxiv:<id>, as in: src/index.ts',
    zh: '请给出文件、网址或 arxiv:<id>，例如：src/index.ts',
  },
  'why.no-phrase': { en: 'Give a phrase to look for.', zh: '请给出要查找的短语。' },
  'why.too-long': {
    en: 'That is {length} characters long, and the limit is {limit}. Give a shorter part of it.',
    zh: '长度为 {length} 个字符，上限是 {limit}。请给出更短的片段。',
  },
  'why.no-turn': {
    status: 404,
    en: 'Session {session} has no turn {turn}. Its turns are 0 to {last}.',
    zh: '会话 {session} 没有第 {turn} 轮。它的轮次是 0 到 {last}。',
  },
  'why.indexing': {
    status: 503,
    en: 'That turn is not among the logs read so far ({done} of {total}). Ask again in a moment.',
    zh: '已读取的日志（{done}/{total}）中还没有这一轮。请稍后再试。',
  },
})
