import { defineFailures } from '../common/failure.ts'

export const fail = defineFailures({
  'mode.usage': {
    en: '"{input}" is not a mode. Use /mode, /mode native, /mode ptc or /mode auto.',
    zh: '“{input}”不是可用的模式。用法：/mode、/mode native、/mode ptc 或 /mode auto。',
  },
  'mode.forced': {
    en: 'forceMode is {form} in the config of orrery-router, which beats a pin. Set it to auto there first.',
    zh: 'orrery-router 配置中的 forceMode 为 {form}，优先于固定模式。请先将其改为 auto。',
  },
  'mode.not-routed': {
    en: "This agent keeps its preset's form. To route subagents too, set applyToSubagents.",
    zh: '此智能体沿用其预设的形式。如需同时路由子智能体，请设置 applyToSubagents。',
  },
  'mode.no-runtime': {
    en: 'PTC needs a code runtime, and this profile mounts none.',
    zh: 'PTC 需要代码运行时，而当前配置未挂载。',
  },
  'mode.no-presentation': {
    en: 'This version of the harness has no presentAs, so tools cannot be switched.',
    zh: '此版本的 Harness 没有 presentAs，无法切换工具形式。',
  },
})
