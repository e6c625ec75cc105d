<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source> minutes</source>
        <translation> 分钟</translation>
    </message>
    <message>
        <source>+ unknown</source>
        <translation>+ 未知</translation>
    </message>
    <message>
        <source>1 file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>1 run</source>
        <translation>1 次运行</translation>
    </message>
    <message>
        <source>1, last</source>
        <translation>1，最后</translation>
    </message>
    <message>
        <source>10, first</source>
        <translation>10，最先</translation>
    </message>
    <message>
        <source>24 hours</source>
        <translation>24 小时</translation>
    </message>
    <message>
        <source>5, usual</source>
        <translation>5，普通</translation>
    </message>
    <message>
        <source>7 days</source>
        <translation>7 天</translation>
    </message>
    <message>
        <source>? marks a day with tokens of unknown price. Give the model a price in Settings.</source>
        <translation>? 表示当天有价格未知的 token。请在设置中为该模型填写价格。</translation>
    </message>
    <message>
        <source>A backup holds automations, history and settings, but not the key, transcripts or run folders.</source>
        <translation>备份包含自动化、运行记录和设置，但不含密钥、对话记录和运行文件夹。</translation>
    </message>
    <message>
        <source>A cap must be more than $0, and at most ${most:,}.</source>
        <translation>上限必须大于 $0，且不超过 ${most:,}。</translation>
    </message>
    <message>
        <source>A cron expression has at most {limit} characters.</source>
        <translation>cron 表达式最多 {limit} 个字符。</translation>
    </message>
    <message>
        <source>A cron expression has five fields (minute hour day month weekday), or six with seconds first; {expression!r} has {count}.</source>
        <translation>cron 表达式应有五个字段（分 时 日 月 星期），或以秒开头的六个字段；{expression!r} 有 {count} 个。</translation>
    </message>
    <message>
        <source>A cron weekday like {field!r} must stand alone, with * as the day of the month.</source>
        <translation>{field!r} 这样的 cron 星期须单独使用，且“日”字段须为 *。</translation>
    </message>
    <message>
        <source>A deleted automation</source>
        <translation>已删除的自动化</translation>
    </message>
    <message>
        <source>A file cannot set {name}. Set it in the window, once the task is there.</source>
        <translation>文件不能设置 {name}。请在任务建立后到窗口中设置。</translation>
    </message>
    <message>
        <source>A fresh folder for each run</source>
        <translation>每次运行使用新文件夹</translation>
    </message>
    <message>
        <source>A fresh folder, or choose one to read</source>
        <translation>使用新文件夹，或选择一个供读取</translation>
    </message>
    <message>
        <source>A message is text of 1 to {limit:,} characters.</source>
        <translation>消息应为 1 至 {limit:,} 个字符的文本。</translation>
    </message>
    <message>
        <source>A one-off has no later occurrence. You can still run it by hand.</source>
        <translation>一次性自动化不会再次触发。你仍可以手动运行它。</translation>
    </message>
    <message>
        <source>A run is under way. Let it end or cancel it, then restore.</source>
        <translation>有运行正在进行。请等它结束或将其取消，然后再恢复。</translation>
    </message>
    <message>
        <source>A run takes at most {limit} messages.</source>
        <translation>一次运行最多接收 {limit} 条消息。</translation>
    </message>
    <message>
        <source>A run usually takes {duration}.</source>
        <translation>一次运行通常用时 {duration}。</translation>
    </message>
    <message>
        <source>A run&apos;s result could not be delivered to {host}</source>
        <translation>一次运行的结果未能投递到 {host}</translation>
    </message>
    <message>
        <source>A second pair of eyes for bugs, before the day starts</source>
        <translation>开工之前，再查一遍有没有缺陷</translation>
    </message>
    <message>
        <source>A task is a Markdown file, with a name that ends in .md.</source>
        <translation>任务应为 Markdown 文件，文件名以 .md 结尾。</translation>
    </message>
    <message>
        <source>A variable cannot be part of a field&apos;s name.</source>
        <translation>字段名中不能使用变量。</translation>
    </message>
    <message>
        <source>A workspace must lie inside one of these roots:</source>
        <translation>工作区须位于以下根目录之一：</translation>
    </message>
    <message>
        <source>A worktree is a run&apos;s own copy of a git repository&apos;s last commit.</source>
        <translation>工作树是 git 仓库最新提交的副本，每次运行各有一份。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>已启用</translation>
    </message>
    <message>
        <source>Add an allowed root…</source>
        <translation>添加允许的根目录…</translation>
    </message>
    <message>
        <source>Add other providers in DSH…</source>
        <translation>在 DSH 中添加其他提供商…</translation>
    </message>
    <message>
        <source>Add task</source>
        <translation>添加任务</translation>
    </message>
    <message>
        <source>Adds the week&apos;s user-facing changes to CHANGELOG.md</source>
        <translation>把本周用户可见的改动写入 CHANGELOG.md</translation>
    </message>
    <message>
        <source>After another automation</source>
        <translation>在另一个自动化之后</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Agents</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Agents can write {path}.</source>
        <translation>智能体可以写入 {path}。</translation>
    </message>
    <message>
        <source>Agents created {count} automations: {names}</source>
        <translation>智能体创建了 {count} 个自动化：{names}</translation>
    </message>
    <message>
        <source>Agents stop at these caps. Change the first in each automation, and the others in Settings.</source>
        <translation>达到这些费用上限，智能体就会停止。第一项在各个自动化中修改，其余在设置中修改。</translation>
    </message>
    <message>
        <source>Agents use DeepSeek&apos;s models, billed to your account. Make a key at platform.deepseek.com, and paste it here.</source>
        <translation>智能体使用 DeepSeek 的模型，费用计入你的账户。请在 platform.deepseek.com 创建密钥并粘贴到这里。</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All automations are paused.</source>
        <translation>所有自动化均已暂停。</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>All is well</source>
        <translation>一切正常</translation>
    </message>
    <message>
        <source>Allow both</source>
        <translation>同时运行</translation>
    </message>
    <message>
        <source>Allow web search and fetch</source>
        <translation>允许搜索和抓取网页</translation>
    </message>
    <message>
        <source>Already here</source>
        <translation>已存在</translation>
    </message>
    <message>
        <source>An API key is one word of letters, digits and punctuation, such as sk-….</source>
        <translation>API 密钥是一串不含空格的字母、数字和标点，例如 sk-…。</translation>
    </message>
    <message>
        <source>An RRULE has at most {limit} characters.</source>
        <translation>RRULE 最多 {limit} 个字符。</translation>
    </message>
    <message>
        <source>An RRULE needs a FREQ of {choices}.</source>
        <translation>RRULE 的 FREQ 须是以下之一：{choices}。</translation>
    </message>
    <message>
        <source>An RRULE takes COUNT or UNTIL, not both.</source>
        <translation>RRULE 不能同时含有 COUNT 和 UNTIL。</translation>
    </message>
    <message>
        <source>An agent created {name}</source>
        <translation>智能体创建了 {name}</translation>
    </message>
    <message>
        <source>An earlier entry has the same id. Give this one another.</source>
        <translation>前面有条目使用了相同的 id。请为此条目换一个。</translation>
    </message>
    <message>
        <source>An interval must be from 1 minute to 10 years.</source>
        <translation>间隔须在 1 分钟到 10 年之间。</translation>
    </message>
    <message>
        <source>Another copy of the app already has DSH&apos;s interface open.</source>
        <translation>本应用的另一个实例已打开 DSH 的界面。</translation>
    </message>
    <message>
        <source>Any automation</source>
        <translation>所有自动化</translation>
    </message>
    <message>
        <source>Any folder can be a workspace.</source>
        <translation>任何文件夹都可以作为工作区。</translation>
    </message>
    <message>
        <source>Any status</source>
        <translation>所有状态</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>所有时间</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Applied to the project</source>
        <translation>已应用到项目</translation>
    </message>
    <message>
        <source>Apply to project</source>
        <translation>应用到项目</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Archive finished sessions in my DSH</source>
        <translation>在我的 DSH 中归档已结束的会话</translation>
    </message>
    <message>
        <source>Archive selected</source>
        <translation>归档所选</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>As shipped with the app.</source>
        <translation>使用应用自带的设置。</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Ask for a shorter answer, or split the task.</source>
        <translation>请要求更短的回答，或拆分任务。</translation>
    </message>
    <message>
        <source>Ask in the prompt for a closing summary.</source>
        <translation>请在提示词中要求它最后给出总结。</translation>
    </message>
    <message>
        <source>Asked for {time}</source>
        <translation>{time} 手动发起</translation>
    </message>
    <message>
        <source>Asking DSH for its models…</source>
        <translation>正在向 DSH 获取模型列表…</translation>
    </message>
    <message>
        <source>Asking the model again: {cause}</source>
        <translation>正在重新请求模型：{cause}</translation>
    </message>
    <message>
        <source>At a cap, agents stop within one request, and later runs wait. Each automation also caps its runs.</source>
        <translation>达到费用上限后，智能体最多再发一次请求就会停止，之后的运行会等待。每个自动化还有单次运行的上限。</translation>
    </message>
    <message>
        <source>At most {limit} paths can be copied in.</source>
        <translation>最多可复制 {limit} 个路径。</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Audit this project&apos;s dependencies, with its own package manager&apos;s audit and outdated commands where they exist. Change nothing. Start with one line that says whether anything is urgent. Then list known vulnerabilities by severity, each with the version that fixes it, and then major releases not yet taken. Say which checks you could not run.</source>
        <translation>审计这个项目的依赖；如果它的包管理器有 audit 和 outdated 命令，请使用它们。不要修改任何内容。先用一行说明是否有紧急问题。然后按严重程度列出已知漏洞及各自的修复版本，再列出尚未升级的主版本。说明哪些检查未能运行。</translation>
    </message>
    <message>
        <source>Automation</source>
        <translation>自动化</translation>
    </message>
    <message>
        <source>Automations</source>
        <translation>自动化</translation>
    </message>
    <message>
        <source>BYDAY cannot mix weekdays like 2MO with plain ones.</source>
        <translation>BYDAY 不能混用 2MO 这样的星期和普通星期。</translation>
    </message>
    <message>
        <source>BYSETPOS is supported with one time of day only.</source>
        <translation>使用 BYSETPOS 时，一天只能有一个时刻。</translation>
    </message>
    <message>
        <source>BYSETPOS takes at most {limit} values.</source>
        <translation>BYSETPOS 最多 {limit} 个值。</translation>
    </message>
    <message>
        <source>BYSETPOS, and weekdays like 2MO, need FREQ=MONTHLY or FREQ=YEARLY.</source>
        <translation>BYSETPOS 和 2MO 这样的星期须配合 FREQ=MONTHLY 或 FREQ=YEARLY。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>备份…</translation>
    </message>
    <message>
        <source>Backed up to {path}.</source>
        <translation>已备份到 {path}。</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>受阻</translation>
    </message>
    <message>
        <source>Body</source>
        <translation>请求体</translation>
    </message>
    <message>
        <source>Bring CHANGELOG.md up to date with the commits since it was last changed, in the style that it already has. Describe only what users would notice, under an Unreleased heading. Edit no other file, and do not commit. Answer with the entries that you added.</source>
        <translation>根据 CHANGELOG.md 上次修改以来的提交更新它，沿用现有的风格和语言。只写用户能察觉到的变化，放在“未发布”（Unreleased）标题下。不要编辑其他文件，也不要提交。回答时列出你添加的条目。</translation>
    </message>
    <message>
        <source>By automation</source>
        <translation>按自动化</translation>
    </message>
    <message>
        <source>By day: {amount} in all</source>
        <translation>按天：共 {amount}</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By next run</source>
        <translation>按下次运行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel a run</source>
        <translation>取消运行</translation>
    </message>
    <message>
        <source>Cancel run</source>
        <translation>取消运行</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Cannot change start at login: {cause}.</source>
        <translation>无法更改登录时启动：{cause}。</translation>
    </message>
    <message>
        <source>Cannot import {path}: {error}</source>
        <translation>无法导入 {path}：{error}</translation>
    </message>
    <message>
        <source>Cannot listen at {url}: {cause}. Choose another port.</source>
        <translation>无法监听 {url}：{cause}。请换一个端口。</translation>
    </message>
    <message>
        <source>Cannot read it: {cause}.</source>
        <translation>无法读取：{cause}。</translation>
    </message>
    <message>
        <source>Cannot read {line!r}. Write it like DTSTART;TZID=Europe/Berlin:20270314T090000.</source>
        <translation>无法识别 {line!r}。请写成 DTSTART;TZID=Asia/Shanghai:20270314T090000。</translation>
    </message>
    <message>
        <source>Cannot read {names}. Create or set each again.</source>
        <translation>无法读取 {names}。请逐一重新创建或设置。</translation>
    </message>
    <message>
        <source>Cannot read {path}: {error}</source>
        <translation>无法读取 {path}：{error}</translation>
    </message>
    <message>
        <source>Cannot read {text!r} as a date and time. Write it like 2027-03-14 09:30.</source>
        <translation>无法把 {text!r} 识别为日期和时间。请写成 2027-03-14 09:30。</translation>
    </message>
    <message>
        <source>Cannot read {text!r} as a duration. Write it like 90s, 30m, 1h30m or 7d.</source>
        <translation>无法把 {text!r} 识别为时长。请写成 90s、30m、1h30m 或 7d。</translation>
    </message>
    <message>
        <source>Cannot read {text!r} as a time of day. Write it like 09:00 or 17:30.</source>
        <translation>无法把 {text!r} 识别为时刻。请写成 09:00 或 17:30。</translation>
    </message>
    <message>
        <source>Cannot read {text!r} as an RRULE date. Write it like 20270314 or 20270314T090000.</source>
        <translation>无法把 {text!r} 识别为 RRULE 日期。请写成 20270314 或 20270314T090000。</translation>
    </message>
    <message>
        <source>Cannot read {text!r} as an amount of US dollars. Write it like 2 or 0.50.</source>
        <translation>无法将 {text!r} 识别为美元金额。请写成 2 或 0.50 这样的形式。</translation>
    </message>
    <message>
        <source>Cannot use {path}: {error}</source>
        <translation>无法使用 {path}：{error}</translation>
    </message>
    <message>
        <source>Cannot use {root} as the data folder: {strerror}.</source>
        <translation>无法把 {root} 用作数据文件夹：{strerror}。</translation>
    </message>
    <message>
        <source>Cannot use {text!r} as a folder: {error}.</source>
        <translation>无法把 {text!r} 用作文件夹：{error}。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {cause}.</source>
        <translation>无法写入 {path}：{cause}。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {cause}. Check its permissions and the disk&apos;s free space.</source>
        <translation>无法写入 {path}：{cause}。请检查文件权限和磁盘剩余空间。</translation>
    </message>
    <message>
        <source>Cannot write {path}: {error}</source>
        <translation>无法写入 {path}：{error}</translation>
    </message>
    <message>
        <source>Catch up within</source>
        <translation>补跑时限</translation>
    </message>
    <message>
        <source>Chain broken</source>
        <translation>上游已删除</translation>
    </message>
    <message>
        <source>Chained</source>
        <translation>随上游触发</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>有更改</translation>
    </message>
    <message>
        <source>Changed {count:,} automations.</source>
        <translation>已修改 {count:,} 个自动化。</translation>
    </message>
    <message>
        <source>Changes ({count:,})</source>
        <translation>改动（{count:,}）</translation>
    </message>
    <message>
        <source>Changes discarded.</source>
        <translation>已放弃修改。</translation>
    </message>
    <message>
        <source>Changes to review</source>
        <translation>待审阅的改动</translation>
    </message>
    <message>
        <source>Changes to review: {count:,}</source>
        <translation>待审阅的改动：{count:,}</translation>
    </message>
    <message>
        <source>Changes to review: {count:,}. Missed: {missed:,}. Spent: {yesterday} yesterday, {today} today.</source>
        <translation>待审阅改动：{count:,}。错过：{missed:,}。花费：昨天 {yesterday}，今天 {today}。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>立即检查</translation>
    </message>
    <message>
        <source>Check the connection</source>
        <translation>检查连接</translation>
    </message>
    <message>
        <source>Check the model and the prompt&apos;s size.</source>
        <translation>请检查模型和提示词的长度。</translation>
    </message>
    <message>
        <source>Check the network and any proxy, then run it again.</source>
        <translation>请检查网络和代理，再重新运行。</translation>
    </message>
    <message>
        <source>Check the workspace for unfinished work, then run it again.</source>
        <translation>请检查工作区里有无未完成的改动，再重新运行。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Checks the host, the sandbox, the key and the store. It costs nothing.</source>
        <translation>检查宿主、沙箱、密钥和数据库，不产生费用。</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Choose a folder for those without one…</source>
        <translation>为没有文件夹的自动化选择一个…</translation>
    </message>
    <message>
        <source>Choose a run</source>
        <translation>请选择一次运行</translation>
    </message>
    <message>
        <source>Choose a task to act on it</source>
        <translation>选择一个任务以进行操作</translation>
    </message>
    <message>
        <source>Choose an automation</source>
        <translation>请选择一个自动化</translation>
    </message>
    <message>
        <source>Choose another, or change the allowed roots.</source>
        <translation>请另选一个，或修改允许的根目录。</translation>
    </message>
    <message>
        <source>Choose at least one day of the week.</source>
        <translation>请至少选择一周中的一天。</translation>
    </message>
    <message>
        <source>Choose one</source>
        <translation>请选择</translation>
    </message>
    <message>
        <source>Choose the automation that this one comes after.</source>
        <translation>请选择它要在哪个自动化之后运行。</translation>
    </message>
    <message>
        <source>Choose the folder of one of your projects.</source>
        <translation>请选择你某个项目的文件夹。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Clear the filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>清除搜索</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close a test gap</source>
        <translation>补一处测试</translation>
    </message>
    <message>
        <source>Coding agents that work while you are away. Three steps to a first result.</source>
        <translation>你不在时也能工作的编程智能体。三步即可得到第一个结果。</translation>
    </message>
    <message>
        <source>Coming up</source>
        <translation>即将运行</translation>
    </message>
    <message>
        <source>Command timeout</source>
        <translation>命令超时</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Commands run in the sandbox.</source>
        <translation>命令在沙箱中运行。</translation>
    </message>
    <message>
        <source>Compare the README and the documentation with the code: commands, options, paths, defaults and examples. Change nothing. Start with the number of mismatches. For each, quote the sentence, point to the code that contradicts it, and suggest new wording.</source>
        <translation>把 README 和文档与代码对照：命令、选项、路径、默认值和示例。不要修改任何内容。先给出不一致之处的数量，再逐一引用原句、指出与之矛盾的代码，并建议新的写法。</translation>
    </message>
    <message>
        <source>Connect to my DSH</source>
        <translation>连接我的 DSH</translation>
    </message>
    <message>
        <source>Connect to your DSH first.</source>
        <translation>请先连接你的 DSH。</translation>
    </message>
    <message>
        <source>Connected to {home}. Chats there can create and manage the automations of their workspace.</source>
        <translation>已连接到 {home}。那里的对话可以创建和管理其工作区的自动化。</translation>
    </message>
    <message>
        <source>Copied the token.</source>
        <translation>已复制令牌。</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Copied: {text}</source>
        <translation>已复制：{text}</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy it now. It is shown only once.</source>
        <translation>请立即复制，它只显示这一次。</translation>
    </message>
    <message>
        <source>Copy of {name}</source>
        <translation>{name} 的副本</translation>
    </message>
    <message>
        <source>Copy result</source>
        <translation>复制结果</translation>
    </message>
    <message>
        <source>Copy schedule as RRULE</source>
        <translation>把时间表复制为 RRULE</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Cost cap</source>
        <translation>费用上限</translation>
    </message>
    <message>
        <source>Cost cap for a run, in US$</source>
        <translation>每次运行的费用上限（美元）</translation>
    </message>
    <message>
        <source>Cost of the last 30 days: {amount}</source>
        <translation>最近 30 天的费用：{amount}</translation>
    </message>
    <message>
        <source>Create it and run it now</source>
        <translation>创建并立即运行</translation>
    </message>
    <message>
        <source>Create the automation again.</source>
        <translation>请重新创建该自动化。</translation>
    </message>
    <message>
        <source>Create the branch</source>
        <translation>创建分支</translation>
    </message>
    <message>
        <source>Created {name} again.</source>
        <translation>已重新创建 {name}。</translation>
    </message>
    <message>
        <source>DSH Automations (demo)</source>
        <translation>DSH Automations（演示）</translation>
    </message>
    <message>
        <source>DSH answers, with {models} models and {presets} presets.</source>
        <translation>DSH 响应正常，有 {models} 个模型和 {presets} 个预设。</translation>
    </message>
    <message>
        <source>DSH could not write its credential file: {error}</source>
        <translation>DSH 无法写入它的凭据文件：{error}</translation>
    </message>
    <message>
        <source>DSH is open in your browser.</source>
        <translation>已在浏览器中打开 DSH。</translation>
    </message>
    <message>
        <source>DSH lists its models once there is an API key in Settings.</source>
        <translation>在“设置”中填写 API 密钥后，DSH 才会列出模型。</translation>
    </message>
    <message>
        <source>DSH recorded when it delivered the prompt, but not how runs ended. That history is left out.</source>
        <translation>DSH 只记录了何时投递提示词，没有记录运行结果，因此不导入这部分记录。</translation>
    </message>
    <message>
        <source>DSH reported an error</source>
        <translation>DSH 报告了错误</translation>
    </message>
    <message>
        <source>DSH&apos;s interface could not be opened. {reason}</source>
        <translation>无法打开 DSH 的界面。{reason}</translation>
    </message>
    <message>
        <source>Daily</source>
        <translation>每天</translation>
    </message>
    <message>
        <source>Daily cap, in US dollars</source>
        <translation>每日费用上限（美元）</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>哪一天</translation>
    </message>
    <message>
        <source>Day of the month</source>
        <translation>每月几号</translation>
    </message>
    <message>
        <source>Days of the week</source>
        <translation>星期几</translation>
    </message>
    <message>
        <source>Deadline</source>
        <translation>截止时间</translation>
    </message>
    <message>
        <source>Deadline, as cron</source>
        <translation>截止时间（cron）</translation>
    </message>
    <message>
        <source>DeepSeek API key</source>
        <translation>DeepSeek API 密钥</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Default ({model})</source>
        <translation>默认（{model}）</translation>
    </message>
    <message>
        <source>Default model · {timeout} · at most ${max_cost} a run</source>
        <translation>默认模型 · {timeout} · 每次运行最多 ${max_cost}</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Delete anyway</source>
        <translation>仍然删除</translation>
    </message>
    <message>
        <source>Delete it and create it again. Its runs are kept.</source>
        <translation>请删除后重新创建。运行记录仍会保留。</translation>
    </message>
    <message>
        <source>Delete older runs</source>
        <translation>删除更早的记录</translation>
    </message>
    <message>
        <source>Delete, and break the chain?</source>
        <translation>删除后，下游自动化将不再触发。仍要删除吗？</translation>
    </message>
    <message>
        <source>Deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>Deleted {count:,} automations. Their runs are kept.</source>
        <translation>已删除 {count:,} 个自动化。运行记录仍会保留。</translation>
    </message>
    <message>
        <source>Deleted {count:,} tasks. Their runs are kept.</source>
        <translation>已删除 {count:,} 个任务，其运行记录会保留。</translation>
    </message>
    <message>
        <source>Deleted {name}. Its runs are kept.</source>
        <translation>已删除 {name}。运行记录仍会保留。</translation>
    </message>
    <message>
        <source>Delivered</source>
        <translation>已投递</translation>
    </message>
    <message>
        <source>Delivery</source>
        <translation>投递</translation>
    </message>
    <message>
        <source>Delivery failed</source>
        <translation>投递失败</translation>
    </message>
    <message>
        <source>Demo: real DSH agents, but a scripted model. Nothing here is billed or kept.</source>
        <translation>演示：DSH 智能体是真实的，模型则按脚本作答。这里不产生费用，也不保留任何内容。</translation>
    </message>
    <message>
        <source>Dependency audit</source>
        <translation>依赖审计</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Diff</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>放弃修改</translation>
    </message>
    <message>
        <source>Discarded</source>
        <translation>已丢弃</translation>
    </message>
    <message>
        <source>Discarded. You can still apply or keep them, until git clears them away.</source>
        <translation>已丢弃。在 git 清理之前，仍可应用或保留。</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开连接</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Dismiss all</source>
        <translation>全部忽略</translation>
    </message>
    <message>
        <source>Documentation drift</source>
        <translation>文档过时检查</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Drop Markdown files to add them as tasks</source>
        <translation>松开以将 Markdown 文件添加为任务</translation>
    </message>
    <message>
        <source>Drop a Markdown file, get a finished job</source>
        <translation>放入一个 Markdown 文件，收获一项完成的工作</translation>
    </message>
    <message>
        <source>Due {time}</source>
        <translation>{time} 到期</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Each Markdown file that is saved in this folder becomes a task.</source>
        <translation>保存到此文件夹的每个 Markdown 文件都会成为任务。</translation>
    </message>
    <message>
        <source>Each gets the usual cost cap for a run, and web tools are off.</source>
        <translation>每个自动化都使用默认的单次运行费用上限，网页工具处于关闭状态。</translation>
    </message>
    <message>
        <source>Each run gets a fresh folder. Choose a workspace in its editor if it needs one.</source>
        <translation>每次运行都使用新文件夹。如需工作区，请在编辑器中选择。</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edit automation</source>
        <translation>编辑自动化</translation>
    </message>
    <message>
        <source>Edit prices…</source>
        <translation>编辑价格…</translation>
    </message>
    <message>
        <source>Edit the automation and choose another.</source>
        <translation>请编辑自动化，另选一个。</translation>
    </message>
    <message>
        <source>Edit the workspace</source>
        <translation>可编辑工作区</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>修改方式</translation>
    </message>
    <message>
        <source>Effort</source>
        <translation>推理强度</translation>
    </message>
    <message>
        <source>Enter a URL that starts with https:// or http:// and names a host.</source>
        <translation>请输入以 https:// 或 http:// 开头且包含主机名的 URL。</translation>
    </message>
    <message>
        <source>Enter a valid one in Settings, or with `dsh-automations key set`.</source>
        <translation>请在“设置”中填写有效的密钥，或运行 `dsh-automations key set`。</translation>
    </message>
    <message>
        <source>Enter one in Settings, or with `dsh-automations key set`.</source>
        <translation>请在“设置”中填写，或运行 `dsh-automations key set`。</translation>
    </message>
    <message>
        <source>Every</source>
        <translation>固定间隔</translation>
    </message>
    <message>
        <source>Every run</source>
        <translation>每次运行</translation>
    </message>
    <message>
        <source>Every run is archived</source>
        <translation>所有运行记录均已归档</translation>
    </message>
    <message>
        <source>Export automations</source>
        <translation>导出自动化</translation>
    </message>
    <message>
        <source>Export automations…</source>
        <translation>导出自动化…</translation>
    </message>
    <message>
        <source>Export runs</source>
        <translation>导出运行记录</translation>
    </message>
    <message>
        <source>Export this list to CSV…</source>
        <translation>把此列表导出为 CSV…</translation>
    </message>
    <message>
        <source>Exported {count:,} to {path}.</source>
        <translation>已导出 {count:,} 个到 {path}。</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Exports and stores</source>
        <translation>导出文件和存储</translation>
    </message>
    <message>
        <source>FREQ=SECONDLY takes no BY parts. Use FREQ=MINUTELY with BYSECOND.</source>
        <translation>FREQ=SECONDLY 不能带 BY 部分。请改用 FREQ=MINUTELY 加 BYSECOND。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>有故障</translation>
    </message>
    <message>
        <source>Fails</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Feishu</source>
        <translation>飞书</translation>
    </message>
    <message>
        <source>Files taken as tasks: {count:,} of {total:,}</source>
        <translation>{total:,} 个文件中有 {count:,} 个已成为任务</translation>
    </message>
    <message>
        <source>Find the TODO, FIXME and HACK comments in this project, outside vendored code, and date each with git blame. Change nothing. Start with the counts. Then list those that hide a real bug, those already done, and those too stale to keep, each with its file and line.</source>
        <translation>找出这个项目中的 TODO、FIXME 和 HACK 注释（第三方代码除外），并用 git blame 查出各自的日期。不要修改任何内容。先给出数量，再分别列出隐藏着真实缺陷的、已经完成的和过时无需保留的，每条注明文件和行号。</translation>
    </message>
    <message>
        <source>Finds where the README and docs no longer match the code</source>
        <translation>找出 README 和文档中与代码不符之处</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Finished tasks land here.</source>
        <translation>已结束的任务会显示在这里。</translation>
    </message>
    <message>
        <source>First automation</source>
        <translation>第一个自动化</translation>
    </message>
    <message>
        <source>Flaky-test hunt</source>
        <translation>排查不稳定的测试</translation>
    </message>
    <message>
        <source>Folder for the task</source>
        <translation>任务的文件夹</translation>
    </message>
    <message>
        <source>For each of the setup, the pre-check and the check.</source>
        <translation>分别适用于准备命令、预检和检查。</translation>
    </message>
    <message>
        <source>For edits to a git repository</source>
        <translation>用于修改 git 仓库</translation>
    </message>
    <message>
        <source>From {path}.</source>
        <translation>来自 {path}。</translation>
    </message>
    <message>
        <source>From {source}. It works in {workspace}.</source>
        <translation>来自 {source}。工作位置：{workspace}。</translation>
    </message>
    <message>
        <source>Full access is never imported. It can write only in its workspace.</source>
        <translation>完全访问权限不会被导入。它只能写入自己的工作区。</translation>
    </message>
    <message>
        <source>Full access is never imported. Its permission stays as it is.</source>
        <translation>完全访问权限不会被导入。它的权限保持不变。</translation>
    </message>
    <message>
        <source>Full access, no sandbox</source>
        <translation>完全访问，无沙箱</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>未完成项</translation>
    </message>
    <message>
        <source>Give full access</source>
        <translation>授予完全访问权限</translation>
    </message>
    <message>
        <source>Give full access, with no sandbox?</source>
        <translation>要授予不受沙箱限制的完全访问权限吗？</translation>
    </message>
    <message>
        <source>Give it what it lacks, then run it again.</source>
        <translation>请补上它所缺的东西，然后重新运行。</translation>
    </message>
    <message>
        <source>Give one RRULE, and at most one DTSTART. RDATE, EXDATE and EXRULE are not supported.</source>
        <translation>请提供一条 RRULE 和至多一个 DTSTART。不支持 RDATE、EXDATE 和 EXRULE。</translation>
    </message>
    <message>
        <source>Give the header schedule or the header cron, not both.</source>
        <translation>头部 schedule 和 cron 只能二选一。</translation>
    </message>
    <message>
        <source>Give the model a price in Settings, or raise that cap.</source>
        <translation>请在设置中为该模型填写价格，或提高该上限。</translation>
    </message>
    <message>
        <source>Give the provider and the model together, or neither.</source>
        <translation>提供商和模型须同时填写，或都不填。</translation>
    </message>
    <message>
        <source>Global webhook</source>
        <translation>全局 Webhook</translation>
    </message>
    <message>
        <source>Go to Automations</source>
        <translation>前往“自动化”</translation>
    </message>
    <message>
        <source>Go to file</source>
        <translation>跳到文件</translation>
    </message>
    <message>
        <source>Goal mode</source>
        <translation>目标模式</translation>
    </message>
    <message>
        <source>HTTP API</source>
        <translation>HTTP API</translation>
    </message>
    <message>
        <source>Health check</source>
        <translation>健康检查</translation>
    </message>
    <message>
        <source>History and notifications</source>
        <translation>历史与通知</translation>
    </message>
    <message>
        <source>History keeps {count:,} runs of each automation. Raise that first to keep the older ones.</source>
        <translation>每个自动化只保留 {count:,} 条运行记录。若要保留更早的记录，请先调高此值。</translation>
    </message>
    <message>
        <source>Hold Ctrl or Shift to choose several.</source>
        <translation>按住 Ctrl 或 Shift 可多选。</translation>
    </message>
    <message>
        <source>Hold catch-ups while on battery</source>
        <translation>使用电池时暂缓补跑</translation>
    </message>
    <message>
        <source>Host for runs</source>
        <translation>运行所用的宿主</translation>
    </message>
    <message>
        <source>How often a blocked or stalled agent is told to try another way.</source>
        <translation>智能体受阻或停滞时，推动它换一种方法的次数。</translation>
    </message>
    <message>
        <source>How often a failing check goes back to the agent.</source>
        <translation>检查未通过时，交回智能体修复的次数。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>If late</source>
        <translation>延误时</translation>
    </message>
    <message>
        <source>If late or still running</source>
        <translation>延误或上次仍在运行时</translation>
    </message>
    <message>
        <source>If still running</source>
        <translation>上次仍在运行时</translation>
    </message>
    <message>
        <source>If that is intended, edit the automation and choose the folder again.</source>
        <translation>如果这是有意的，请编辑自动化并重新选择文件夹。</translation>
    </message>
    <message>
        <source>Ignored files to copy in</source>
        <translation>要复制进来的被忽略文件</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Import a file…</source>
        <translation>导入文件…</translation>
    </message>
    <message>
        <source>Import automations</source>
        <translation>导入自动化</translation>
    </message>
    <message>
        <source>Import from DSH and its plugins…</source>
        <translation>从 DSH 及其插件导入…</translation>
    </message>
    <message>
        <source>Import from another scheduler, or export automations to a file that you can edit and import.</source>
        <translation>从其他调度器导入，或将自动化导出为可编辑、可再次导入的文件。</translation>
    </message>
    <message>
        <source>Import, export and backup</source>
        <translation>导入、导出与备份</translation>
    </message>
    <message>
        <source>Imported. {counts}.</source>
        <translation>已导入。{counts}。</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>正在导入…</translation>
    </message>
    <message>
        <source>In a worktree, for you to review</source>
        <translation>在工作树中修改，由你审阅</translation>
    </message>
    <message>
        <source>In place</source>
        <translation>直接修改</translation>
    </message>
    <message>
        <source>In your DSH, runs use its providers and presets, and wait while it is down. Runs with full access stay on the built-in host. While your DSH is up, a determined agent on either host could leave its sandbox through DSH&apos;s own port.</source>
        <translation>在你的 DSH 中，运行会使用它的提供商和预设；它未运行时，运行会等待。具有完全访问权限的运行仍在内置宿主上进行。你的 DSH 运行期间，任一宿主上蓄意为之的智能体都可能通过 DSH 自己的端口脱离沙箱。</translation>
    </message>
    <message>
        <source>In {text!r} the day and the month can be confused. Put the year first: 2027-03-14 09:30.</source>
        <translation>{text!r} 中的月和日可能混淆。请把年份写在最前：2027-03-14 09:30。</translation>
    </message>
    <message>
        <source>Inbox for tasks</source>
        <translation>任务收件箱</translation>
    </message>
    <message>
        <source>Inbox: {path}</source>
        <translation>任务收件箱：{path}</translation>
    </message>
    <message>
        <source>Insert a variable</source>
        <translation>插入变量</translation>
    </message>
    <message>
        <source>Interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>Interval, such as 30m, 6h or 2d</source>
        <translation>间隔，例如 30m、6h 或 2d</translation>
    </message>
    <message>
        <source>It can reach or spend more than before, so it is paused until you resume it.</source>
        <translation>它的访问范围或花费上限比以前更大，因此已暂停，直到你恢复它。</translation>
    </message>
    <message>
        <source>It cannot be read as text. Save it as UTF-8.</source>
        <translation>无法作为文本读取。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>It cannot run yet. {problem}</source>
        <translation>暂时无法运行。{problem}</translation>
    </message>
    <message>
        <source>It edits its folder directly, as before.</source>
        <translation>它和以前一样直接修改其文件夹。</translation>
    </message>
    <message>
        <source>It edits its folder directly, as before. Choose a worktree in its editor to review changes first.</source>
        <translation>它和以前一样直接修改其文件夹。若想先审阅更改，请在编辑器中选择工作树。</translation>
    </message>
    <message>
        <source>It failed in its old scheduler</source>
        <translation>在原调度器中运行失败</translation>
    </message>
    <message>
        <source>It had DSH&apos;s default permission, which is not stored. Here it is read-only until you widen it.</source>
        <translation>它原先使用 DSH 的默认权限，而该权限未被保存。在你放宽之前，它在这里是只读的。</translation>
    </message>
    <message>
        <source>It had a webhook, which is not imported. Set it again if you still want it.</source>
        <translation>它原有的 Webhook 不会被导入。如仍需要，请重新设置。</translation>
    </message>
    <message>
        <source>It had ended.</source>
        <translation>它原先已经结束。</translation>
    </message>
    <message>
        <source>It had not ended when the restored backup was made</source>
        <translation>创建所恢复的备份时，此运行尚未结束</translation>
    </message>
    <message>
        <source>It has both a time and a cron expression. The cron expression counts.</source>
        <translation>它同时有时间和 cron 表达式，以 cron 表达式为准。</translation>
    </message>
    <message>
        <source>It has full access, so it can be changed only in the window.</source>
        <translation>它拥有完全访问权限，因此只能在窗口中修改。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>内容为空。</translation>
    </message>
    <message>
        <source>It is in the temporary folder, which agents can write: move it for real use.</source>
        <translation>它位于智能体可以写入的临时文件夹中：正式使用前请移走。</translation>
    </message>
    <message>
        <source>It is larger than {limit} MB.</source>
        <translation>大小超过 {limit} MB。</translation>
    </message>
    <message>
        <source>It is neither an export nor the store of a scheduler that the app knows.</source>
        <translation>它既不是导出文件，也不是本应用已知的调度器的存储文件。</translation>
    </message>
    <message>
        <source>It is nested too deeply.</source>
        <translation>嵌套层级过深。</translation>
    </message>
    <message>
        <source>It is not a file that can be read.</source>
        <translation>这不是可读取的文件。</translation>
    </message>
    <message>
        <source>It is not a file.</source>
        <translation>它不是文件。</translation>
    </message>
    <message>
        <source>It is not text. Save it as UTF-8.</source>
        <translation>这不是文本。请另存为 UTF-8。</translation>
    </message>
    <message>
        <source>It is not valid JSON or TOML ({error}).</source>
        <translation>它不是有效的 JSON 或 TOML（{error}）。</translation>
    </message>
    <message>
        <source>It is too large: a prompt has at most {limit:,} characters.</source>
        <translation>文件过大：提示词最多 {limit:,} 个字符。</translation>
    </message>
    <message>
        <source>It printed nothing.</source>
        <translation>没有输出。</translation>
    </message>
    <message>
        <source>It runs at once, unless a header says when. All headers are optional:</source>
        <translation>除非头部指定了时间，否则立即运行。所有头部均可省略：</translation>
    </message>
    <message>
        <source>It runs only when both the day and the weekday match, as in early builds of autoqueue.</source>
        <translation>与 autoqueue 的早期版本一样，仅在日期和星期都匹配时运行。</translation>
    </message>
    <message>
        <source>It runs only when you ask.</source>
        <translation>只在你要求时运行。</translation>
    </message>
    <message>
        <source>It runs when either the day or the weekday matches, as in later builds of autoqueue.</source>
        <translation>与 autoqueue 的较新版本一样，日期或星期任一匹配即运行。</translation>
    </message>
    <message>
        <source>It sets off {name}, which has full access, so only the window or the command line can change it.</source>
        <translation>它会触发拥有完全访问权限的 {name}，因此只能在窗口或命令行中更改。</translation>
    </message>
    <message>
        <source>It starts fresh each time and cannot ask you anything, so say all that it needs.</source>
        <translation>它每次都从头开始，也不能向你提问，所以请把它需要知道的都写清楚。</translation>
    </message>
    <message>
        <source>It was done in a chat in your DSH. You can review it under Automations.</source>
        <translation>这是在你的 DSH 对话中完成的。你可以在“自动化”中查看。</translation>
    </message>
    <message>
        <source>It was paused or stopped in its old scheduler.</source>
        <translation>它在原调度器中已暂停或已停止。</translation>
    </message>
    <message>
        <source>It was waiting for its turn. Here it runs when you start it.</source>
        <translation>它原先在排队等候。在这里，由你启动后才会运行。</translation>
    </message>
    <message>
        <source>It went on in one chat. Here each run starts afresh, so its prompt must stand alone.</source>
        <translation>它原先在同一个对话中延续。在这里每次运行都重新开始，因此提示词必须能独立成立。</translation>
    </message>
    <message>
        <source>It will listen at {url} while the scheduler is up.</source>
        <translation>调度器运行时将监听 {url}。</translation>
    </message>
    <message>
        <source>Its answer is ready.</source>
        <translation>回答已就绪。</translation>
    </message>
    <message>
        <source>Its answer, its steps and the settings that it used appear here.</source>
        <translation>它的回答、步骤和所用设置会显示在这里。</translation>
    </message>
    <message>
        <source>Its check command: {command}</source>
        <translation>检查命令：{command}</translation>
    </message>
    <message>
        <source>Its format has the version {version:.20}, which this app cannot read.</source>
        <translation>其格式版本为 {version:.20}，本应用无法读取。</translation>
    </message>
    <message>
        <source>Its latest run succeeded.</source>
        <translation>最近一次运行成功了。</translation>
    </message>
    <message>
        <source>Its old scheduler has another prompt for it. The one here stays.</source>
        <translation>它在原调度器中的提示词与这里的不同。这里的提示词保持不变。</translation>
    </message>
    <message>
        <source>Its permission {preset!r} is unknown here, so it is read-only.</source>
        <translation>无法识别它的权限 {preset!r}，因此设为只读。</translation>
    </message>
    <message>
        <source>Its pre-check command: {command}</source>
        <translation>预检命令：{command}</translation>
    </message>
    <message>
        <source>Its runs could overlap. Here one is skipped while another is going, until you allow that.</source>
        <translation>它的运行原先可以重叠。在你允许之前，这里会在已有运行进行时跳过新的运行。</translation>
    </message>
    <message>
        <source>Its schedule of the kind {kind!r} is unknown or incomplete.</source>
        <translation>类型为 {kind!r} 的时间表无法识别或不完整。</translation>
    </message>
    <message>
        <source>Its session title {title!r} cannot be used here, so it gets the usual one.</source>
        <translation>它的会话标题 {title!r} 在这里无法使用，因此改用默认标题。</translation>
    </message>
    <message>
        <source>Its setup command: {command}</source>
        <translation>准备命令：{command}</translation>
    </message>
    <message>
        <source>Its time has passed, so it runs only when you start it.</source>
        <translation>它的时间已过，只有由你启动才会运行。</translation>
    </message>
    <message>
        <source>Its timeout is lowered to 24 hours.</source>
        <translation>它的超时时间已降为 24 小时。</translation>
    </message>
    <message>
        <source>Its transcript, if any, is in your own DSH.</source>
        <translation>它的对话记录（如有）在你自己的 DSH 中。</translation>
    </message>
    <message>
        <source>JSON, with variables inside its strings, such as {names}.</source>
        <translation>JSON，可在字符串内使用变量，如 {names}。</translation>
    </message>
    <message>
        <source>Keep as branch</source>
        <translation>保留为分支</translation>
    </message>
    <message>
        <source>Keep only {count:,} runs for each automation?</source>
        <translation>每个自动化只保留 {count:,} 条运行记录吗？</translation>
    </message>
    <message>
        <source>Keep the scheduler running?</source>
        <translation>要让调度器继续运行吗？</translation>
    </message>
    <message>
        <source>Kept as a branch</source>
        <translation>已保留为分支</translation>
    </message>
    <message>
        <source>Known vulnerabilities and releases that you are missing</source>
        <translation>已知漏洞，以及尚未升级的版本</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Last 10</source>
        <translation>最近 10 次</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Late runs are catching up: {count}</source>
        <translation>正在补跑延误的运行：{count} 个</translation>
    </message>
    <message>
        <source>Lean (recommended)</source>
        <translation>精简（推荐）</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>未导入</translation>
    </message>
    <message>
        <source>Left out, because their stored records cannot be read: {names}.</source>
        <translation>以下自动化的存储记录无法读取，因此未导出：{names}。</translation>
    </message>
    <message>
        <source>Let chats in your own DSH create automations, and have runs take place there if you like. This adds one entry to the web profile in {home}, and keeps a backup.</source>
        <translation>让你自己的 DSH 中的对话创建自动化，也可以选择在那里运行。这会在 {home} 的 web 配置中添加一项，并保留备份。</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>List the dependencies that are out of date.</source>
        <translation>列出已过时的依赖。</translation>
    </message>
    <message>
        <source>Listening at {url}</source>
        <translation>正在监听 {url}</translation>
    </message>
    <message>
        <source>Listening at {url}, but refusing every request until you make a token.</source>
        <translation>正在监听 {url}，但在生成令牌之前会拒绝所有请求。</translation>
    </message>
    <message>
        <source>Make a new token</source>
        <translation>生成新令牌</translation>
    </message>
    <message>
        <source>Make a new token?</source>
        <translation>要生成新令牌吗？</translation>
    </message>
    <message>
        <source>Make a new token…</source>
        <translation>生成新令牌…</translation>
    </message>
    <message>
        <source>Mark all as read</source>
        <translation>全部标为已读</translation>
    </message>
    <message>
        <source>Mark as unread</source>
        <translation>标为未读</translation>
    </message>
    <message>
        <source>Mark selected as read</source>
        <translation>把所选标为已读</translation>
    </message>
    <message>
        <source>Message to the agent</source>
        <translation>给智能体的消息</translation>
    </message>
    <message>
        <source>Minimize</source>
        <translation>最小化</translation>
    </message>
    <message>
        <source>Minute, hour, day, month, weekday</source>
        <translation>分、时、日、月、星期</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>已错过</translation>
    </message>
    <message>
        <source>Missed, and too late to catch up: {names}</source>
        <translation>已错过，且来不及补跑：{names}</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model and limits</source>
        <translation>模型与限制</translation>
    </message>
    <message>
        <source>Model for new automations</source>
        <translation>新自动化使用的模型</translation>
    </message>
    <message>
        <source>Models on offer: {count}</source>
        <translation>可用模型：{count} 个</translation>
    </message>
    <message>
        <source>Monthly</source>
        <translation>每月</translation>
    </message>
    <message>
        <source>Monthly cap, in US dollars</source>
        <translation>每月费用上限（美元）</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>More environment variables for agents</source>
        <translation>额外传给智能体的环境变量</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>更多…</translation>
    </message>
    <message>
        <source>Morning digest at</source>
        <translation>晨间摘要时间</translation>
    </message>
    <message>
        <source>Move the inbox…</source>
        <translation>移动任务收件箱…</translation>
    </message>
    <message>
        <source>My DSH</source>
        <translation>我的 DSH</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name of the branch</source>
        <translation>分支名称</translation>
    </message>
    <message>
        <source>Needs you</source>
        <translation>待你处理</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>New automation</source>
        <translation>新建自动化</translation>
    </message>
    <message>
        <source>New automations arrive paused.</source>
        <translation>新的自动化导入后处于暂停状态。</translation>
    </message>
    <message>
        <source>New results</source>
        <translation>新结果</translation>
    </message>
    <message>
        <source>New task</source>
        <translation>新建任务</translation>
    </message>
    <message>
        <source>New: {added:,} · Changed: {updated:,} · Runs: {runs:,} · Left out: {faults:,}</source>
        <translation>新增：{added:,} · 更改：{updated:,} · 运行记录：{runs:,} · 未导入：{faults:,}</translation>
    </message>
    <message>
        <source>Newest first</source>
        <translation>最新在前</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下次</translation>
    </message>
    <message>
        <source>Next run</source>
        <translation>下次运行</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Next, in your time: {times}</source>
        <translation>接下来（你的本地时间）：{times}</translation>
    </message>
    <message>
        <source>Next: {times}</source>
        <translation>接下来：{times}</translation>
    </message>
    <message>
        <source>No agent is at work.</source>
        <translation>没有智能体在工作。</translation>
    </message>
    <message>
        <source>No agent was started, so there are no steps.</source>
        <translation>智能体没有启动，所以没有步骤。</translation>
    </message>
    <message>
        <source>No automations match</source>
        <translation>没有符合条件的自动化</translation>
    </message>
    <message>
        <source>No automations yet</source>
        <translation>还没有自动化</translation>
    </message>
    <message>
        <source>No browser could be opened. Choose a default one in your system&apos;s settings.</source>
        <translation>无法打开浏览器。请在系统设置中选择默认浏览器。</translation>
    </message>
    <message>
        <source>No date to come matches this deadline.</source>
        <translation>今后没有任何日期符合这个截止时间。</translation>
    </message>
    <message>
        <source>No date to come matches this schedule, so it would never run.</source>
        <translation>今后没有任何日期符合这个时间表，永远不会运行。</translation>
    </message>
    <message>
        <source>No day matches this RRULE in the 28 years from its start.</source>
        <translation>自起始日起 28 年内，没有任何一天符合这条 RRULE。</translation>
    </message>
    <message>
        <source>No editor could be opened. Your prices are in {path}.</source>
        <translation>无法打开编辑器。你的价格在 {path} 中。</translation>
    </message>
    <message>
        <source>No file of {path} is committed. Commit some, or have the automation edit in place.</source>
        <translation>{path} 中没有已提交的文件。请先提交，或让自动化就地编辑。</translation>
    </message>
    <message>
        <source>No folder is stored with it. Until you choose one, each run gets a fresh, empty folder.</source>
        <translation>它没有保存文件夹。在你选择之前，每次运行都使用新的空文件夹。</translation>
    </message>
    <message>
        <source>No other scheduler&apos;s store is in {home}. Name a file.</source>
        <translation>{home} 中没有其他调度器的存储文件。请指定一个文件。</translation>
    </message>
    <message>
        <source>No run to come.</source>
        <translation>今后不再运行。</translation>
    </message>
    <message>
        <source>No runs match</source>
        <translation>没有符合条件的运行</translation>
    </message>
    <message>
        <source>No runs yet</source>
        <translation>还没有运行记录</translation>
    </message>
    <message>
        <source>No sandbox is available</source>
        <translation>没有可用的沙箱</translation>
    </message>
    <message>
        <source>No time of day matches this RRULE, so it would never run.</source>
        <translation>一天中没有任何时刻符合这条 RRULE，永远不会运行。</translation>
    </message>
    <message>
        <source>No time zone has the offset {text}.</source>
        <translation>没有任何时区的偏移量是 {text}。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>None: the agent&apos;s word decides</source>
        <translation>无：以智能体的说法为准</translation>
    </message>
    <message>
        <source>Not checked: the host did not start.</source>
        <translation>未检查：宿主未能启动。</translation>
    </message>
    <message>
        <source>Not delivered</source>
        <translation>未投递</translation>
    </message>
    <message>
        <source>Not delivered yet</source>
        <translation>尚未投递</translation>
    </message>
    <message>
        <source>Not kept, because git ignores them or they were copied in: {paths}</source>
        <translation>未保留（被 git 忽略或属于复制进来的文件）：{paths}</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>不通知</translation>
    </message>
    <message>
        <source>Nothing has been spent. Costs appear here as agents run.</source>
        <translation>还没有花费。智能体运行后，费用会显示在这里。</translation>
    </message>
    <message>
        <source>Nothing is archived.</source>
        <translation>没有已归档的任务。</translation>
    </message>
    <message>
        <source>Nothing is due in this time.</source>
        <translation>这段时间内没有到期的运行。</translation>
    </message>
    <message>
        <source>Nothing is due in this time. Give an automation a schedule, or resume one.</source>
        <translation>这段时间内没有到期的运行。请为自动化设置时间表，或恢复一个。</translation>
    </message>
    <message>
        <source>Nothing is scheduled</source>
        <translation>没有已安排的运行</translation>
    </message>
    <message>
        <source>Nothing is waiting.</source>
        <translation>没有等待中的任务。</translation>
    </message>
    <message>
        <source>Nothing needs you.</source>
        <translation>没有待你处理的任务。</translation>
    </message>
    <message>
        <source>Nothing new</source>
        <translation>没有新动态</translation>
    </message>
    <message>
        <source>Nothing runs while the app is closed or the computer sleeps. Late runs catch up afterwards.</source>
        <translation>应用关闭或电脑睡眠时不会运行任何任务。延误的运行会在之后补跑。</translation>
    </message>
    <message>
        <source>Nothing to do</source>
        <translation>无事可做</translation>
    </message>
    <message>
        <source>Nothing to review</source>
        <translation>没有待审阅的改动</translation>
    </message>
    <message>
        <source>Nothing was applied, because the project has other changes in the same places: {paths}. Keep the run&apos;s changes as a branch, and merge that.</source>
        <translation>未应用任何改动，因为项目在相同位置另有改动：{paths}。请将这次运行的改动保留为分支，再合并。</translation>
    </message>
    <message>
        <source>Notify me of</source>
        <translation>通知范围</translation>
    </message>
    <message>
        <source>Nudges</source>
        <translation>推动次数</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Off-peak</source>
        <translation>低谷时段</translation>
    </message>
    <message>
        <source>Off. Type a time, such as 08:30</source>
        <translation>已关闭。输入时间，例如 08:30</translation>
    </message>
    <message>
        <source>Off: the agent gets one turn</source>
        <translation>关闭：智能体只回答一次</translation>
    </message>
    <message>
        <source>Older runs will be deleted, with their transcripts and folders.</source>
        <translation>更早的运行记录将连同其过程记录和文件夹一起删除。</translation>
    </message>
    <message>
        <source>On</source>
        <translation>开</translation>
    </message>
    <message>
        <source>On Linux, install bubblewrap and allow user namespaces.</source>
        <translation>在 Linux 上，请安装 bubblewrap 并允许用户命名空间。</translation>
    </message>
    <message>
        <source>On a day when the clocks skip its time, it runs right after the change instead of not at all.</source>
        <translation>在时钟跳过其时间的那一天，它会在时钟调整后立即运行，而不是不运行。</translation>
    </message>
    <message>
        <source>On a day…</source>
        <translation>指定日期…</translation>
    </message>
    <message>
        <source>On demand</source>
        <translation>按需运行</translation>
    </message>
    <message>
        <source>On time</source>
        <translation>准时</translation>
    </message>
    <message>
        <source>Once</source>
        <translation>单次</translation>
    </message>
    <message>
        <source>One notification a day: results, changes to review, misses and spend.</source>
        <translation>每天一条通知：结果、待审阅的改动、错过的运行和花费。</translation>
    </message>
    <message>
        <source>Only during runs</source>
        <translation>仅在运行期间</translation>
    </message>
    <message>
        <source>Only when there are new commits</source>
        <translation>仅在有新提交时运行</translation>
    </message>
    <message>
        <source>Only with new commits</source>
        <translation>仅在有新提交时</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open DSH Automations</source>
        <translation>打开 DSH Automations</translation>
    </message>
    <message>
        <source>Open Settings</source>
        <translation>打开设置</translation>
    </message>
    <message>
        <source>Open in DSH</source>
        <translation>在 DSH 中打开</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>打开所在文件夹</translation>
    </message>
    <message>
        <source>Open its run</source>
        <translation>打开运行记录</translation>
    </message>
    <message>
        <source>Open the inbox</source>
        <translation>打开任务收件箱</translation>
    </message>
    <message>
        <source>Open the run before</source>
        <translation>打开上游运行</translation>
    </message>
    <message>
        <source>Open the task&apos;s folder</source>
        <translation>打开任务的文件夹</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Outlines show what off-peak prices saved</source>
        <translation>空心部分是低谷时段省下的费用</translation>
    </message>
    <message>
        <source>Own template</source>
        <translation>自定义模板</translation>
    </message>
    <message>
        <source>Part of the run</source>
        <translation>运行详情的分页</translation>
    </message>
    <message>
        <source>Paste a key first.</source>
        <translation>请先粘贴密钥。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Pause all</source>
        <translation>全部暂停</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Paused after {count} failures in a row</source>
        <translation>连续失败 {count} 次，已暂停</translation>
    </message>
    <message>
        <source>Paused, and without full access until you give it again: {names}.</source>
        <translation>以下自动化已暂停，且在你重新授予之前没有完全访问权限：{names}。</translation>
    </message>
    <message>
        <source>Paused: {count} failures</source>
        <translation>已暂停：失败 {count} 次</translation>
    </message>
    <message>
        <source>Percent-encode the spaces and non-ASCII characters in the URL.</source>
        <translation>请对 URL 中的空格和非 ASCII 字符进行百分号编码。</translation>
    </message>
    <message>
        <source>Permission</source>
        <translation>权限</translation>
    </message>
    <message>
        <source>Pick one function that changed recently, matters, and has no tests. Write tests for it in the style of the existing ones, and run them. Add or edit test files only, and do not commit. If a test reveals a bug, report it and leave the code alone. Answer with what you covered and the test output.</source>
        <translation>挑选一个最近改动过、比较重要且没有测试的函数。按现有测试的风格为它编写测试并运行。只添加或编辑测试文件，不要提交。如果测试发现了缺陷，请报告，不要改动代码。回答时说明覆盖了哪些情况，并附上测试输出。</translation>
    </message>
    <message>
        <source>Please report it, with app.log from the data folder.</source>
        <translation>请报告此问题，并附上数据文件夹中的 app.log。</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Posting a test…</source>
        <translation>正在发送测试…</translation>
    </message>
    <message>
        <source>Posts to {host}, by the global webhook.</source>
        <translation>通过全局 Webhook 投递到 {host}。</translation>
    </message>
    <message>
        <source>Posts to {host}, unless an automation has its own.</source>
        <translation>投递到 {host}，单独设置了 Webhook 的自动化除外。</translation>
    </message>
    <message>
        <source>Posts to {host}.</source>
        <translation>投递到 {host}。</translation>
    </message>
    <message>
        <source>Pre-check</source>
        <translation>预检</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Preview the import…</source>
        <translation>预览导入…</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>Priority {number}</source>
        <translation>优先级 {number}</translation>
    </message>
    <message>
        <source>Project folder</source>
        <translation>项目文件夹</translation>
    </message>
    <message>
        <source>Projected monthly cost: {amount}</source>
        <translation>预计每月费用：{amount}</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Put that right, then run it again.</source>
        <translation>请先解决该问题，然后重新运行。</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Queue one</source>
        <translation>排队一个</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Quit while agents are at work? Runs under way: {count}</source>
        <translation>智能体仍在工作，要退出吗？进行中的运行：{count} 个</translation>
    </message>
    <message>
        <source>Raise the cap</source>
        <translation>调高上限</translation>
    </message>
    <message>
        <source>Raise the cap in Settings, or run it again once the cap lifts.</source>
        <translation>请在设置中提高上限，或等上限解除后重新运行。</translation>
    </message>
    <message>
        <source>Raise the cap, or give the agent less to do.</source>
        <translation>请提高上限，或减少智能体的工作量。</translation>
    </message>
    <message>
        <source>Raise the round limit, or split the task.</source>
        <translation>请提高轮数上限，或拆分任务。</translation>
    </message>
    <message>
        <source>Raise the timeout, or give the agent less to do.</source>
        <translation>请延长超时时间，或减少任务量。</translation>
    </message>
    <message>
        <source>Read its output</source>
        <translation>查看输出</translation>
    </message>
    <message>
        <source>Read its output, then mend the cause or the command.</source>
        <translation>请查看其输出，然后修正原因或命令。</translation>
    </message>
    <message>
        <source>Read its transcript</source>
        <translation>查看过程记录</translation>
    </message>
    <message>
        <source>Read only</source>
        <translation>只读</translation>
    </message>
    <message>
        <source>Read the transcript, then make the task clearer or smaller.</source>
        <translation>请查看过程记录，然后把任务写得更清楚或更小。</translation>
    </message>
    <message>
        <source>Read the transcript, then run it again.</source>
        <translation>请查看过程记录，再重新运行。</translation>
    </message>
    <message>
        <source>Read them</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Reading the changes…</source>
        <translation>正在读取改动…</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Recurrence rule</source>
        <translation>重复规则</translation>
    </message>
    <message>
        <source>Refresh the changelog</source>
        <translation>更新变更日志</translation>
    </message>
    <message>
        <source>Reload the list of models</source>
        <translation>重新加载模型列表</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Repair rounds</source>
        <translation>修复轮次</translation>
    </message>
    <message>
        <source>Replace all automations, history and settings with {name}?</source>
        <translation>要用 {name} 替换所有自动化、运行记录和设置吗？</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Replace the new automation that you have not saved?</source>
        <translation>要替换尚未保存的新自动化吗？</translation>
    </message>
    <message>
        <source>Replace them</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Report on the health of this repository. Run its tests and linters if they work without installing anything. From the git log, find the files that changed most in the last month. Change nothing. Start with a one-line verdict, then give the evidence, then the three things most worth doing next.</source>
        <translation>报告这个仓库的健康状况。如果无需安装任何东西就能运行测试和代码检查，请运行它们。从 git 日志中找出最近一个月改动最多的文件。不要修改任何内容。先用一行给出结论，再列出依据，最后给出接下来最值得做的三件事。</translation>
    </message>
    <message>
        <source>Repository health report</source>
        <translation>仓库健康报告</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Restore a backup…</source>
        <translation>从备份恢复…</translation>
    </message>
    <message>
        <source>Restore selected</source>
        <translation>取消归档所选</translation>
    </message>
    <message>
        <source>Restore the folder, or choose another.</source>
        <translation>请恢复该文件夹，或另选一个。</translation>
    </message>
    <message>
        <source>Restored. What it replaced is in {path}.</source>
        <translation>已恢复。被替换的内容保存在 {path}。</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Resume all</source>
        <translation>全部恢复</translation>
    </message>
    <message>
        <source>Retry now</source>
        <translation>立即重试</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审阅</translation>
    </message>
    <message>
        <source>Review the commits of the last 24 hours, or of the last 72 on a Monday. Look for bugs, missing tests and security mistakes, and ignore style. Read the surrounding code to confirm each finding. Change nothing. Start with the number of findings, then give the file, the line and a fix for each. If there are no commits, say so and stop.</source>
        <translation>审查最近 24 小时的提交；如果今天是周一，则审查最近 72 小时的。查找缺陷、缺失的测试和安全问题，忽略代码风格。阅读周边代码以确认每个问题。不要修改任何内容。先给出问题数量，再逐一给出文件、行号和修复办法。如果没有提交，说明后即可结束。</translation>
    </message>
    <message>
        <source>Review yesterday&apos;s commits</source>
        <translation>审查昨天的提交</translation>
    </message>
    <message>
        <source>Revision</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Round limit</source>
        <translation>轮数上限</translation>
    </message>
    <message>
        <source>Round {number}</source>
        <translation>第 {number} 轮</translation>
    </message>
    <message>
        <source>Round {number} of {most}</source>
        <translation>第 {number} 轮，共 {most} 轮</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run `dsh-automations doctor` to find out why.</source>
        <translation>运行 `dsh-automations doctor` 查明原因。</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Run an automation now, or wait until one is due.</source>
        <translation>立即运行一个自动化，或等它到期。</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>Run once</source>
        <translation>补跑一次</translation>
    </message>
    <message>
        <source>Run this project&apos;s test suite five times, in a different order each time if its runner can. Find the tests that both pass and fail. Change nothing. Start with how many are flaky. For each, give its failure rate, the likely cause in the code, and a fix. List tests that always fail separately.</source>
        <translation>把这个项目的测试套件运行五遍；如果测试工具支持，每遍使用不同的顺序。找出有时通过、有时失败的测试。不要修改任何内容。先说明有多少个不稳定的测试，再逐一给出失败率、代码中可能的原因和修复办法。每次都失败的测试请另行列出。</translation>
    </message>
    <message>
        <source>Run {run_id} has already ended: its status is {status}.</source>
        <translation>运行 {run_id} 已经结束：它的状态是 {status}。</translation>
    </message>
    <message>
        <source>Run {run_id} has no delivery.</source>
        <translation>运行记录 {run_id} 没有投递。</translation>
    </message>
    <message>
        <source>Run {run_id} is not running: its status is {status}.</source>
        <translation>运行 {run_id} 不在运行中：其状态为 {status}。</translation>
    </message>
    <message>
        <source>Run {run_id} is not waiting: its status is {status}.</source>
        <translation>运行 {run_id} 并未在等待：它的状态是 {status}。</translation>
    </message>
    <message>
        <source>Run {run_id} left no changes to review.</source>
        <translation>运行 {run_id} 没有留下待审阅的改动。</translation>
    </message>
    <message>
        <source>Run {run_id} waits for budget. Raise the daily or monthly cap to start it.</source>
        <translation>运行 {run_id} 正在等待预算。提高每日或每月上限即可开始。</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Runs after the agent. Only exit 0 is a success, whatever it claims.</source>
        <translation>在智能体结束后执行。无论它怎么说，退出码为 0 才算成功。</translation>
    </message>
    <message>
        <source>Runs are held up: see above</source>
        <translation>运行受阻，见上方提示</translation>
    </message>
    <message>
        <source>Runs are under way in your DSH. Wait for them, or cancel them.</source>
        <translation>你的 DSH 中还有运行正在进行。请等待其结束，或将其取消。</translation>
    </message>
    <message>
        <source>Runs at once</source>
        <translation>同时运行的数量</translation>
    </message>
    <message>
        <source>Runs before any token is spent. Exit 0 goes on, 1 skips, others fail.</source>
        <translation>在消耗 token 之前执行。退出码为 0 则继续，为 1 则跳过，其他则失败。</translation>
    </message>
    <message>
        <source>Runs first, in the folder where the agent will work.</source>
        <translation>最先执行，位置是智能体将要工作的文件夹。</translation>
    </message>
    <message>
        <source>Runs kept for each automation</source>
        <translation>每个自动化保留的运行记录数</translation>
    </message>
    <message>
        <source>Runs need a DeepSeek API key.</source>
        <translation>运行需要 DeepSeek API 密钥。</translation>
    </message>
    <message>
        <source>Runs that have not ended come with a later import: {count:,}.</source>
        <translation>尚未结束的运行会在以后导入时带入：{count:,} 个。</translation>
    </message>
    <message>
        <source>Runs the tests five times and explains those that waver</source>
        <translation>把测试运行五遍，分析时好时坏的那些</translation>
    </message>
    <message>
        <source>Runs use the keys of your DSH.</source>
        <translation>运行使用你的 DSH 中的密钥。</translation>
    </message>
    <message>
        <source>Runs wait until it lifts, or until you raise it in Settings.</source>
        <translation>运行将等待，直到上限解除或你在设置中提高它。</translation>
    </message>
    <message>
        <source>Runs with nothing to report are archived at once.</source>
        <translation>无事可报的运行会立即归档。</translation>
    </message>
    <message>
        <source>Runs written to {path}: {count:,}</source>
        <translation>已把 {count:,} 条运行记录写入 {path}</translation>
    </message>
    <message>
        <source>Runs: {count:,}</source>
        <translation>运行记录：{count:,}</translation>
    </message>
    <message>
        <source>Runs: {worked:,} worked, {problems:,} did not</source>
        <translation>运行：{worked:,} 次成功，{problems:,} 次未成功</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save a .md file in the inbox, or drop it on this window. An agent works on it in rounds, then leaves a report and a list of what it could not do.</source>
        <translation>把 .md 文件保存到任务收件箱，或拖放到此窗口。智能体会一轮一轮地处理，最后留下报告和未完成项。</translation>
    </message>
    <message>
        <source>Save and run now</source>
        <translation>保存并立即运行</translation>
    </message>
    <message>
        <source>Save and test</source>
        <translation>保存并测试</translation>
    </message>
    <message>
        <source>Save the automation to give it a webhook of its own.</source>
        <translation>保存自动化后，可为它单独设置 Webhook。</translation>
    </message>
    <message>
        <source>Saved off-peak</source>
        <translation>低谷时段省下</translation>
    </message>
    <message>
        <source>Saving replaces the other change to: {fields}</source>
        <translation>保存将覆盖别处对这些项的修改：{fields}</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>时间表</translation>
    </message>
    <message>
        <source>Scripts on this computer that have the token can create and run automations, but never with full access.</source>
        <translation>本机上持有令牌的脚本可以创建和运行自动化，但无法使用完全访问权限。</translation>
    </message>
    <message>
        <source>Scripts that use an earlier one will be refused.</source>
        <translation>使用旧令牌的脚本将被拒绝。</translation>
    </message>
    <message>
        <source>Search automations</source>
        <translation>搜索自动化</translation>
    </message>
    <message>
        <source>Search results</source>
        <translation>搜索运行结果</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>See all</source>
        <translation>查看全部</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Sent. The agent reads it before its next request.</source>
        <translation>已发送。智能体会在下一次请求前读到。</translation>
    </message>
    <message>
        <source>Serve the HTTP API</source>
        <translation>启用 HTTP API</translation>
    </message>
    <message>
        <source>Session title</source>
        <translation>会话标题</translation>
    </message>
    <message>
        <source>Set aside from the inbox: {names}</source>
        <translation>任务收件箱已搁置：{names}</translation>
    </message>
    <message>
        <source>Set off {time} by {name}</source>
        <translation>{time} 由“{name}”触发</translation>
    </message>
    <message>
        <source>Set up later</source>
        <translation>稍后设置</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Settings used</source>
        <translation>所用设置</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>Setup command</source>
        <translation>准备命令</translation>
    </message>
    <message>
        <source>Several automations are named {name!r}. Use an id: {choices}.</source>
        <translation>有多个自动化名为 {name!r}。请使用 ID：{choices}。</translation>
    </message>
    <message>
        <source>Shaded hours cost double</source>
        <translation>阴影时段价格翻倍</translation>
    </message>
    <message>
        <source>Show all runs</source>
        <translation>显示全部运行记录</translation>
    </message>
    <message>
        <source>Show archived ({count:,})</source>
        <translation>显示已归档（{count:,}）</translation>
    </message>
    <message>
        <source>Show costs in</source>
        <translation>费用的显示货币</translation>
    </message>
    <message>
        <source>Show done</source>
        <translation>显示已完成</translation>
    </message>
    <message>
        <source>Show its runs</source>
        <translation>查看运行记录</translation>
    </message>
    <message>
        <source>Show the URL and the secret</source>
        <translation>显示 URL 和签名密钥</translation>
    </message>
    <message>
        <source>Show the next</source>
        <translation>显示后续</translation>
    </message>
    <message>
        <source>Show the other</source>
        <translation>显示另一版</translation>
    </message>
    <message>
        <source>Signs each delivery. Slack and Feishu need none.</source>
        <translation>用于为每次投递签名。Slack 和飞书无需填写。</translation>
    </message>
    <message>
        <source>Since {time}</source>
        <translation>{time} 以来</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Skip them all</source>
        <translation>全部跳过</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Skipped while paused</source>
        <translation>暂停期间已跳过</translation>
    </message>
    <message>
        <source>Skipped: the automation was deleted</source>
        <translation>已跳过：自动化已被删除</translation>
    </message>
    <message>
        <source>Skipped: the previous run had not finished</source>
        <translation>已跳过：上一次运行尚未结束</translation>
    </message>
    <message>
        <source>Skips a run if nothing was committed since the last success.</source>
        <translation>如果上次成功之后没有新提交，就跳过本次运行。</translation>
    </message>
    <message>
        <source>Some of the work is not in the changes</source>
        <translation>有些工作未包含在改动中</translation>
    </message>
    <message>
        <source>Sorts TODO and FIXME comments into urgent, stale and done</source>
        <translation>把 TODO 和 FIXME 注释分为紧急、过时和已完成</translation>
    </message>
    <message>
        <source>Span of the timeline</source>
        <translation>时间线的范围</translation>
    </message>
    <message>
        <source>Spend by day</source>
        <translation>每日花费</translation>
    </message>
    <message>
        <source>Spend, last 30 days</source>
        <translation>近 30 天花费</translation>
    </message>
    <message>
        <source>Spending</source>
        <translation>花费</translation>
    </message>
    <message>
        <source>Spent today</source>
        <translation>今日花费</translation>
    </message>
    <message>
        <source>Standard payload</source>
        <translation>标准内容</translation>
    </message>
    <message>
        <source>Start at login</source>
        <translation>登录时启动</translation>
    </message>
    <message>
        <source>Start from a template, or write your own.</source>
        <translation>可以从模板开始，也可以自己写。</translation>
    </message>
    <message>
        <source>Start it earlier, or move the deadline.</source>
        <translation>请提早开始，或推迟截止时间。</translation>
    </message>
    <message>
        <source>Start now</source>
        <translation>立即开始</translation>
    </message>
    <message>
        <source>Start or restart `dsh web`, or choose the built-in host.</source>
        <translation>请启动或重启 `dsh web`，或改用内置宿主。</translation>
    </message>
    <message>
        <source>Starting DSH&apos;s own interface…</source>
        <translation>正在启动 DSH 自带的界面…</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Stay awake when a run is due within</source>
        <translation>在运行到期前多久保持唤醒</translation>
    </message>
    <message>
        <source>Steer the agent while it works</source>
        <translation>在智能体工作时给它指引</translation>
    </message>
    <message>
        <source>Steps appear here as soon as the agent starts.</source>
        <translation>智能体一开始工作，步骤就会显示在这里。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop DSH viewer</source>
        <translation>停止 DSH 查看器</translation>
    </message>
    <message>
        <source>Stop them and quit</source>
        <translation>停止并退出</translation>
    </message>
    <message>
        <source>Stopped at its cost cap</source>
        <translation>因达到费用上限而停止</translation>
    </message>
    <message>
        <source>Stopped at its deadline</source>
        <translation>因到达截止时间而停止</translation>
    </message>
    <message>
        <source>Stopped at its timeout</source>
        <translation>因超时而停止</translation>
    </message>
    <message>
        <source>Stopped at the daily or monthly cap</source>
        <translation>因达到每日或每月上限而停止</translation>
    </message>
    <message>
        <source>Stopped at the token cap for models with no known price</source>
        <translation>因达到价格未知模型的 token 上限而停止</translation>
    </message>
    <message>
        <source>Stopping</source>
        <translation>正在停止</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Succeeds</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Succeeds or fails</source>
        <translation>成功或失败</translation>
    </message>
    <message>
        <source>Such as {example}</source>
        <translation>例如 {example}</translation>
    </message>
    <message>
        <source>TODO triage</source>
        <translation>整理 TODO</translation>
    </message>
    <message>
        <source>Take what you need from there.</source>
        <translation>请从那里取出所需内容。</translation>
    </message>
    <message>
        <source>Tasks ({count}) and queued runs go on at the next start. The others will be marked as interrupted.</source>
        <translation>任务（{count} 个）和排队中的运行会在下次启动时继续，其余的将标记为已中断。</translation>
    </message>
    <message>
        <source>Tasks stop for now, and go on where they left off at the next start. So do queued runs.</source>
        <translation>任务会暂时停止，并在下次启动时从停下的地方继续。排队中的运行也会继续。</translation>
    </message>
    <message>
        <source>Template</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Templates</source>
        <translation>模板</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Testing, with one tiny request…</source>
        <translation>正在用一个极小的请求测试…</translation>
    </message>
    <message>
        <source>Tests, lint, churn and the three things most worth doing</source>
        <translation>测试、代码检查、改动热点，以及最值得做的三件事</translation>
    </message>
    <message>
        <source>That makes it a task, which the Queue page shows.</source>
        <translation>这样它就成为任务，显示在“队列”页面。</translation>
    </message>
    <message>
        <source>That request id has been used for a different request.</source>
        <translation>该请求 ID 已用于另一个请求。</translation>
    </message>
    <message>
        <source>That time has passed, so it would never run.</source>
        <translation>该时间已过，永远不会运行。</translation>
    </message>
    <message>
        <source>That would make a cycle: {cycle}.</source>
        <translation>这会形成循环：{cycle}。</translation>
    </message>
    <message>
        <source>The API key comes from DEEPSEEK_API_KEY.</source>
        <translation>API 密钥来自 DEEPSEEK_API_KEY。</translation>
    </message>
    <message>
        <source>The API key is in DSH&apos;s credential file, in the data folder.</source>
        <translation>API 密钥保存在数据文件夹内 DSH 的凭据文件中。</translation>
    </message>
    <message>
        <source>The API key is in the system keyring.</source>
        <translation>API 密钥保存在系统密钥环中。</translation>
    </message>
    <message>
        <source>The API key was rejected</source>
        <translation>API 密钥被拒绝</translation>
    </message>
    <message>
        <source>The DSH host did not load the bridge</source>
        <translation>DSH 宿主未加载桥接插件</translation>
    </message>
    <message>
        <source>The DSH host did not start</source>
        <translation>DSH 宿主未能启动</translation>
    </message>
    <message>
        <source>The DSH host stopped during the run</source>
        <translation>DSH 宿主在运行途中停止</translation>
    </message>
    <message>
        <source>The HTTP API is not up</source>
        <translation>HTTP API 未能启动</translation>
    </message>
    <message>
        <source>The HTTP API is off.</source>
        <translation>HTTP API 已关闭。</translation>
    </message>
    <message>
        <source>The Queue page says why.</source>
        <translation>原因见“队列”页。</translation>
    </message>
    <message>
        <source>The RRULE part {name!r} is not supported. Use {choices}.</source>
        <translation>不支持 RRULE 的 {name!r} 部分。可用的有：{choices}。</translation>
    </message>
    <message>
        <source>The RRULE part {name} needs exactly one value.</source>
        <translation>RRULE 的 {name} 部分须有且只有一个值。</translation>
    </message>
    <message>
        <source>The URL may not hold a user name or password. Use a secret instead.</source>
        <translation>URL 不能包含用户名或密码。请改用签名密钥。</translation>
    </message>
    <message>
        <source>The account has no balance</source>
        <translation>账户余额不足</translation>
    </message>
    <message>
        <source>The agent asked for an approval</source>
        <translation>智能体请求了审批</translation>
    </message>
    <message>
        <source>The agent can change or delete anything that you can.</source>
        <translation>智能体可以修改或删除你能改动的一切。</translation>
    </message>
    <message>
        <source>The agent can only read this folder. Edit the task to let it make changes.</source>
        <translation>智能体只能读取此文件夹。如需允许修改，请编辑该任务。</translation>
    </message>
    <message>
        <source>The agent edits a worktree. This folder changes only when you apply the edits.</source>
        <translation>智能体在工作树中修改。只有你应用这些修改后，此文件夹才会改变。</translation>
    </message>
    <message>
        <source>The agent edits only the fresh folder of its run.</source>
        <translation>智能体只修改本次运行的新文件夹。</translation>
    </message>
    <message>
        <source>The agent edits this folder in place, and can write nowhere else.</source>
        <translation>智能体直接编辑这个文件夹，不能写入其他位置。</translation>
    </message>
    <message>
        <source>The agent has written no report.</source>
        <translation>智能体没有写报告。</translation>
    </message>
    <message>
        <source>The agent needs you</source>
        <translation>智能体需要你处理</translation>
    </message>
    <message>
        <source>The agent preset is unknown</source>
        <translation>智能体预设不存在</translation>
    </message>
    <message>
        <source>The agent reports: {headline}</source>
        <translation>智能体报告：{headline}</translation>
    </message>
    <message>
        <source>The agent stopped before it read your message: {text}</source>
        <translation>智能体在读到你的消息前已停止：{text}</translation>
    </message>
    <message>
        <source>The agent stopped without an answer</source>
        <translation>智能体没有回答就停止了</translation>
    </message>
    <message>
        <source>The agent was refused a write</source>
        <translation>智能体的写入被拒绝</translation>
    </message>
    <message>
        <source>The answer appears here when the run ends.</source>
        <translation>运行结束后，回答会显示在这里。</translation>
    </message>
    <message>
        <source>The answer of the automation that this one comes after</source>
        <translation>前一个自动化的回答</translation>
    </message>
    <message>
        <source>The answer was cut off</source>
        <translation>回答被截断</translation>
    </message>
    <message>
        <source>The app is connected to {home}. Disconnect first.</source>
        <translation>应用已连接到 {home}。请先断开连接。</translation>
    </message>
    <message>
        <source>The app made an error</source>
        <translation>应用内部出错</translation>
    </message>
    <message>
        <source>The app stopped unexpectedly during the run</source>
        <translation>运行途中应用意外退出</translation>
    </message>
    <message>
        <source>The app was closed during the run</source>
        <translation>运行途中应用被关闭</translation>
    </message>
    <message>
        <source>The automation that it comes after is not here.</source>
        <translation>它所跟随的自动化不在这里。</translation>
    </message>
    <message>
        <source>The automations that it comes after form a cycle.</source>
        <translation>它所跟随的自动化构成了循环。</translation>
    </message>
    <message>
        <source>The bridge is not in the profile of {home}. Connect again.</source>
        <translation>{home} 的配置中没有桥接插件。请重新连接。</translation>
    </message>
    <message>
        <source>The built-in host</source>
        <translation>内置宿主</translation>
    </message>
    <message>
        <source>The buttons under the list change them all at once.</source>
        <translation>列表下方的按钮可以一次修改它们全部。</translation>
    </message>
    <message>
        <source>The catch-up limit must be from 1 minute to 366 days.</source>
        <translation>补跑时限须在 1 分钟到 366 天之间。</translation>
    </message>
    <message>
        <source>The check failed</source>
        <translation>检查未通过</translation>
    </message>
    <message>
        <source>The conversation was summarised to fit the model&apos;s context.</source>
        <translation>对话已被压缩，以适应模型的上下文长度。</translation>
    </message>
    <message>
        <source>The cron {name} field cannot be {field!r}.</source>
        <translation>cron 的“{name}”字段不能是 {field!r}。</translation>
    </message>
    <message>
        <source>The daily cap of {amount} is reached</source>
        <translation>已达到每日上限 {amount}</translation>
    </message>
    <message>
        <source>The day of the month must be from 1 to 31.</source>
        <translation>每月的日期须在 1 到 31 之间。</translation>
    </message>
    <message>
        <source>The demo needs no key, and stores none.</source>
        <translation>演示不需要密钥，也不会保存密钥。</translation>
    </message>
    <message>
        <source>The ends of runs are not posted anywhere.</source>
        <translation>运行结束时不会向任何地址投递。</translation>
    </message>
    <message>
        <source>The folder that the agent works in</source>
        <translation>智能体工作的文件夹</translation>
    </message>
    <message>
        <source>The goal stalled</source>
        <translation>目标停滞</translation>
    </message>
    <message>
        <source>The goal used up its rounds</source>
        <translation>目标的轮数已用完</translation>
    </message>
    <message>
        <source>The goal&apos;s session could not be continued</source>
        <translation>无法继续该目标的会话</translation>
    </message>
    <message>
        <source>The header off-peak takes yes or no.</source>
        <translation>头部 off-peak 的值应为 yes 或 no。</translation>
    </message>
    <message>
        <source>The header {name} has no value.</source>
        <translation>头部 {name} 没有值。</translation>
    </message>
    <message>
        <source>The header {name} is given twice.</source>
        <translation>头部 {name} 出现了两次。</translation>
    </message>
    <message>
        <source>The header {name} must be alone on one line, as in &lt;!-- {name}: … --&gt;.</source>
        <translation>头部 {name} 必须独占一行，如 &lt;!-- {name}: … --&gt;。</translation>
    </message>
    <message>
        <source>The header {name} needs a colon after its name.</source>
        <translation>头部 {name} 的名称后需要冒号。</translation>
    </message>
    <message>
        <source>The import cannot go on</source>
        <translation>导入无法继续</translation>
    </message>
    <message>
        <source>The inbox cannot be used: {error}</source>
        <translation>任务收件箱无法使用：{error}</translation>
    </message>
    <message>
        <source>The model could not be reached</source>
        <translation>无法连接模型</translation>
    </message>
    <message>
        <source>The model or its effort is unknown</source>
        <translation>模型或其推理强度不存在</translation>
    </message>
    <message>
        <source>The model&apos;s provider had an error</source>
        <translation>模型提供商出错</translation>
    </message>
    <message>
        <source>The monthly cap of {amount} is reached</source>
        <translation>已达到每月上限 {amount}</translation>
    </message>
    <message>
        <source>The newest {shown} of {total:,}</source>
        <translation>共 {total:,} 个，显示最新的 {shown} 个</translation>
    </message>
    <message>
        <source>The number of attempts must be from 1 to 10.</source>
        <translation>尝试次数须在 1 到 10 之间。</translation>
    </message>
    <message>
        <source>The number of nudges must be from 0 to {most}.</source>
        <translation>推动次数必须在 0 到 {most} 之间。</translation>
    </message>
    <message>
        <source>The number of repair rounds must be from 0 to 10.</source>
        <translation>修复轮次必须在 0 到 10 之间。</translation>
    </message>
    <message>
        <source>The paths of the app and its data folder are too long to start it at login.</source>
        <translation>应用及其数据文件夹的路径过长，无法设为登录时启动。</translation>
    </message>
    <message>
        <source>The pre-check failed</source>
        <translation>预检失败</translation>
    </message>
    <message>
        <source>The pre-check&apos;s output</source>
        <translation>预检的输出</translation>
    </message>
    <message>
        <source>The previous run&apos;s answer</source>
        <translation>上一次运行的回答</translation>
    </message>
    <message>
        <source>The priority must be from 1 to 10.</source>
        <translation>优先级须在 1 到 10 之间。</translation>
    </message>
    <message>
        <source>The prompt can use that run&apos;s answer as {variable}.</source>
        <translation>提示词可以用 {variable} 引用那次运行的回答。</translation>
    </message>
    <message>
        <source>The provider refused the request</source>
        <translation>提供商拒绝了请求</translation>
    </message>
    <message>
        <source>The provider&apos;s rate limit was reached</source>
        <translation>已达到提供商的速率限制</translation>
    </message>
    <message>
        <source>The receiver accepted it</source>
        <translation>接收方已接受</translation>
    </message>
    <message>
        <source>The receiver could not be reached</source>
        <translation>无法连接接收方</translation>
    </message>
    <message>
        <source>The receiver did not answer in time</source>
        <translation>接收方未及时响应</translation>
    </message>
    <message>
        <source>The receiver redirects, which is not followed</source>
        <translation>接收方要求重定向，应用不会跟随</translation>
    </message>
    <message>
        <source>The receiver refused it</source>
        <translation>接收方已拒绝</translation>
    </message>
    <message>
        <source>The receiver&apos;s certificate is not trusted</source>
        <translation>接收方的证书不受信任</translation>
    </message>
    <message>
        <source>The receiver&apos;s reply was not HTTP</source>
        <translation>接收方的响应不是 HTTP</translation>
    </message>
    <message>
        <source>The repository could not be used</source>
        <translation>无法使用该仓库</translation>
    </message>
    <message>
        <source>The round limit must be from 1 to {most}.</source>
        <translation>轮数上限必须在 1 到 {most} 之间。</translation>
    </message>
    <message>
        <source>The sandbox limits what an agent can write. It can still read every file that you can, and use the network, and what it reads is sent to the model&apos;s provider.</source>
        <translation>沙箱只限制智能体的写入。它仍能读取你能读取的所有文件，也能使用网络；它读到的内容会发送给模型提供商。</translation>
    </message>
    <message>
        <source>The scheduler keeps trying, and no record is lost.</source>
        <translation>调度器会继续尝试，记录不会丢失。</translation>
    </message>
    <message>
        <source>The secret must be one line of printable text.</source>
        <translation>签名密钥必须是一行可打印的文本。</translation>
    </message>
    <message>
        <source>The session title has braces that do not enclose a variable.</source>
        <translation>会话标题中有未包住变量的花括号。</translation>
    </message>
    <message>
        <source>The setup command failed</source>
        <translation>准备命令失败</translation>
    </message>
    <message>
        <source>The step in the cron field {field!r} is too large. Use an interval instead.</source>
        <translation>cron 字段 {field!r} 的步长过大。请改用固定间隔。</translation>
    </message>
    <message>
        <source>The stored record cannot be read</source>
        <translation>无法读取已保存的记录</translation>
    </message>
    <message>
        <source>The stored record of {name} cannot be read. Remove it and create it again.</source>
        <translation>无法读取 {name} 的已保存记录。请删除后重新创建。</translation>
    </message>
    <message>
        <source>The template is not JSON ({cause}). Variables go inside its strings.</source>
        <translation>模板不是有效的 JSON（{cause}）。变量应写在字符串内。</translation>
    </message>
    <message>
        <source>The time of the last success</source>
        <translation>上一次成功的时间</translation>
    </message>
    <message>
        <source>The timeout and the cost cap hold across all rounds.</source>
        <translation>超时和费用上限按所有轮合计。</translation>
    </message>
    <message>
        <source>The timeout must be from 1 second to 24 hours.</source>
        <translation>超时时间须在 1 秒到 24 小时之间。</translation>
    </message>
    <message>
        <source>The webhook cannot be used, so save it again</source>
        <translation>Webhook 无法使用，请重新保存</translation>
    </message>
    <message>
        <source>The webhook was removed</source>
        <translation>Webhook 已被移除</translation>
    </message>
    <message>
        <source>The workspace is gone</source>
        <translation>工作区已不存在</translation>
    </message>
    <message>
        <source>The workspace is not allowed</source>
        <translation>不允许使用该工作区</translation>
    </message>
    <message>
        <source>The workspace is not allowed: {refusal}.</source>
        <translation>不允许使用该工作区：{refusal}。</translation>
    </message>
    <message>
        <source>The workspace must be a whole path, such as ~/project, not {text!r}.</source>
        <translation>工作区必须是完整路径，如 ~/project，而不是 {text!r}。</translation>
    </message>
    <message>
        <source>The workspace now leads to another folder</source>
        <translation>工作区现在指向另一个文件夹</translation>
    </message>
    <message>
        <source>The year must be from {least} to {most}.</source>
        <translation>年份须在 {least} 到 {most} 之间。</translation>
    </message>
    <message>
        <source>The {label} cannot be empty.</source>
        <translation>{label}不能为空。</translation>
    </message>
    <message>
        <source>The {label} contains bytes that are not text.</source>
        <translation>{label}含有不是文本的字节。</translation>
    </message>
    <message>
        <source>The {label} has {count:,} characters; the limit is {limit:,}.</source>
        <translation>{label}有 {count:,} 个字符，上限是 {limit:,} 个。</translation>
    </message>
    <message>
        <source>The {label} must be one line, without control characters.</source>
        <translation>{label}只能有一行，且不能含控制字符。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>There is already a branch named {name}. Choose another name.</source>
        <translation>已有名为 {name} 的分支。请换一个名称。</translation>
    </message>
    <message>
        <source>There is no API key</source>
        <translation>没有 API 密钥</translation>
    </message>
    <message>
        <source>There is no API key yet.</source>
        <translation>还没有 API 密钥。</translation>
    </message>
    <message>
        <source>There is no automation named {name!r}.</source>
        <translation>没有名为 {name!r} 的自动化。</translation>
    </message>
    <message>
        <source>There is no automation {automation_id!r}. It may have been deleted.</source>
        <translation>没有 {automation_id!r} 这个自动化，它可能已被删除。</translation>
    </message>
    <message>
        <source>There is no file at {path}.</source>
        <translation>{path} 处没有文件。</translation>
    </message>
    <message>
        <source>There is no folder at {text!r}.</source>
        <translation>{text!r} 处没有文件夹。</translation>
    </message>
    <message>
        <source>There is no header {name}. Did you mean {near}?</source>
        <translation>没有名为 {name} 的头部。是否想写 {near}？</translation>
    </message>
    <message>
        <source>There is no run {run_id!r}.</source>
        <translation>没有 {run_id!r} 这次运行。</translation>
    </message>
    <message>
        <source>There is no such date as {text!r}. The order is year, month, day.</source>
        <translation>不存在 {text!r} 这个日期。顺序应为年、月、日。</translation>
    </message>
    <message>
        <source>There is no variable {name!r}. Use one of {known}, or a field of the run such as run.status.</source>
        <translation>没有变量 {name!r}。请使用 {known} 之一，或运行记录的字段，如 run.status。</translation>
    </message>
    <message>
        <source>There is no webhook to deliver it to. Set one first.</source>
        <translation>没有可投递的 Webhook。请先设置一个。</translation>
    </message>
    <message>
        <source>There is no {path} in the workspace to copy in.</source>
        <translation>工作区中没有可复制的 {path}。</translation>
    </message>
    <message>
        <source>There is nothing new to import.</source>
        <translation>没有可导入的新内容。</translation>
    </message>
    <message>
        <source>These changes are no longer in {path}.</source>
        <translation>这些改动已不在 {path} 中。</translation>
    </message>
    <message>
        <source>These changes have been dealt with: {review}.</source>
        <translation>这些改动已处理：{review}。</translation>
    </message>
    <message>
        <source>These run after what you are deleting, and would no longer start by themselves:</source>
        <translation>以下自动化在你要删除的内容之后运行，删除后将不再自行启动：</translation>
    </message>
    <message>
        <source>These {count} are due first.</source>
        <translation>这 {count} 个最先到期。</translation>
    </message>
    <message>
        <source>They arrive paused. Turn each off in its old scheduler before you resume it here.</source>
        <translation>它们导入后处于暂停状态。请先在原调度器中关闭，再在这里恢复。</translation>
    </message>
    <message>
        <source>They came due while the computer was asleep or the app was closed. You can skip them all.</source>
        <translation>它们在电脑睡眠或应用关闭期间到期。你可以全部跳过。</translation>
    </message>
    <message>
        <source>They will be stopped and marked as interrupted. Queued runs go on at the next start.</source>
        <translation>它们会被停止并标为“已中断”。排队中的运行会在下次启动时继续。</translation>
    </message>
    <message>
        <source>This RRULE takes over {years} years to reach its COUNT. Lower or drop it.</source>
        <translation>这条 RRULE 要超过 {years} 年才能达到 COUNT。请调低或去掉它。</translation>
    </message>
    <message>
        <source>This answer is too large to format, so it is shown as it was written.</source>
        <translation>这条回答太大，无法排版，因此按原文显示。</translation>
    </message>
    <message>
        <source>This automation was changed elsewhere. What you typed is kept on top: check it, then save.</source>
        <translation>这个自动化已在别处被修改。你输入的内容已保留在其上：请核对后再保存。</translation>
    </message>
    <message>
        <source>This automation was deleted. What you typed is kept, and saving creates it again.</source>
        <translation>此自动化已被删除。你输入的内容仍保留着，保存即可重新创建。</translation>
    </message>
    <message>
        <source>This computer</source>
        <translation>这台电脑</translation>
    </message>
    <message>
        <source>This desktop has no tray, and nothing runs while the app is closed.</source>
        <translation>这个桌面没有托盘，而应用关闭后不会运行任何任务。</translation>
    </message>
    <message>
        <source>This is a test of the webhook. Nothing was run.</source>
        <translation>这是一条 Webhook 测试消息，没有运行任何内容。</translation>
    </message>
    <message>
        <source>This is not a git repository, so the agent edits this folder in place.</source>
        <translation>这不是 git 仓库，因此智能体会直接修改此文件夹。</translation>
    </message>
    <message>
        <source>This month</source>
        <translation>本月</translation>
    </message>
    <message>
        <source>This run gave no answer.</source>
        <translation>这次运行没有给出回答。</translation>
    </message>
    <message>
        <source>This run has no session to open: its agent never started, or it was deleted.</source>
        <translation>这次运行没有可打开的会话：智能体从未启动，或会话已被删除。</translation>
    </message>
    <message>
        <source>This run has not ended yet. Open it in DSH when it has.</source>
        <translation>这次运行尚未结束。结束后才能在 DSH 中打开。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>时区</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>已超时</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时时间</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>时机</translation>
    </message>
    <message>
        <source>To review</source>
        <translation>待审阅</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>今天</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>令牌</translation>
    </message>
    <message>
        <source>Tokens a run, if the price is unknown</source>
        <translation>价格未知时，单次运行的 token 上限</translation>
    </message>
    <message>
        <source>Told to try another way: {reason}</source>
        <translation>已提示换一种方法：{reason}</translation>
    </message>
    <message>
        <source>Top it up, then run an automation by hand.</source>
        <translation>请充值，然后手动运行一个自动化。</translation>
    </message>
    <message>
        <source>Transcript</source>
        <translation>过程记录</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>请稍后再试。</translation>
    </message>
    <message>
        <source>Try later, or run fewer at once.</source>
        <translation>请稍后再试，或减少同时运行的数量。</translation>
    </message>
    <message>
        <source>Try other words, or fewer filters.</source>
        <translation>请换个关键词，或减少筛选条件。</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>US dollars</source>
        <translation>美元</translation>
    </message>
    <message>
        <source>Under way</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Unknown date format {layout!r}. Use {choices}.</source>
        <translation>未知的日期格式 {layout!r}。可用的有：{choices}。</translation>
    </message>
    <message>
        <source>Unknown time zone {text!r}. Use an IANA name such as Europe/Berlin.</source>
        <translation>未知的时区 {text!r}。请使用 IANA 名称，例如 Asia/Shanghai。</translation>
    </message>
    <message>
        <source>Unknown variable {variable} in the session title. Use {{{{name}}}}, {{{{runId}}}} or {{{{scheduledAt:YYYY-MM-DD HH:mm}}}}.</source>
        <translation>会话标题中有未知变量 {variable}。请使用 {{{{name}}}}、{{{{runId}}}} 或 {{{{scheduledAt:YYYY-MM-DD HH:mm}}}}。</translation>
    </message>
    <message>
        <source>Unread</source>
        <translation>未读</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未保存的修改</translation>
    </message>
    <message>
        <source>Upgrading {path} failed at {name} ({cause}). No data was lost. Please report it.</source>
        <translation>升级 {path} 时在 {name} 处失败（{cause}）。数据没有丢失。请报告此问题。</translation>
    </message>
    <message>
        <source>Use the default folder</source>
        <translation>使用默认文件夹</translation>
    </message>
    <message>
        <source>Wait for off-peak prices</source>
        <translation>等到低谷时段再运行</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Waiting for new commits needs a workspace in a git repository.</source>
        <translation>等待新提交需要工作区位于 git 仓库中。</translation>
    </message>
    <message>
        <source>Waiting for {reason}.</source>
        <translation>正在等待{reason}。</translation>
    </message>
    <message>
        <source>Waiting for {reason}. Last attempt: {cause}.</source>
        <translation>正在等待{reason}。上次尝试：{cause}。</translation>
    </message>
    <message>
        <source>Web tools</source>
        <translation>联网工具</translation>
    </message>
    <message>
        <source>Webhook of {name}</source>
        <translation>{name} 的 Webhook</translation>
    </message>
    <message>
        <source>Webhook to {host}</source>
        <translation>发往 {host} 的 Webhook</translation>
    </message>
    <message>
        <source>Webhooks of the backup that are not restored: {count:,}. Set again any that you want.</source>
        <translation>备份中未恢复的 Webhook：{count:,} 个。如有需要，请重新设置。</translation>
    </message>
    <message>
        <source>Webhook…</source>
        <translation>Webhook…</translation>
    </message>
    <message>
        <source>Weekly</source>
        <translation>每周</translation>
    </message>
    <message>
        <source>Welcome to DSH Automations</source>
        <translation>欢迎使用 DSH Automations</translation>
    </message>
    <message>
        <source>What a worktree needs but git ignores. One path on each line.</source>
        <translation>工作树需要、但被 git 忽略的文件。每行一个路径。</translation>
    </message>
    <message>
        <source>What agents can reach</source>
        <translation>智能体能访问什么</translation>
    </message>
    <message>
        <source>What an agent can read</source>
        <translation>智能体能读取什么</translation>
    </message>
    <message>
        <source>What is here now is backed up first. Nothing that came due since the backup runs again.</source>
        <translation>会先备份现有内容。备份之后到期的运行不会再次执行。</translation>
    </message>
    <message>
        <source>What needs me</source>
        <translation>待我处理的事</translation>
    </message>
    <message>
        <source>What should the agent do?</source>
        <translation>要智能体做什么？</translation>
    </message>
    <message>
        <source>What should the agent get done? Ctrl+Enter adds it.</source>
        <translation>要让智能体完成什么？按 Ctrl+Enter 添加。</translation>
    </message>
    <message>
        <source>What will be imported</source>
        <translation>将要导入的内容</translation>
    </message>
    <message>
        <source>What you typed there will be lost.</source>
        <translation>你在其中输入的内容会丢失。</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>When a run ends, its result and the agent&apos;s answer are posted to this URL.</source>
        <translation>运行结束时，其结果和智能体的回答会发送到此 URL。</translation>
    </message>
    <message>
        <source>When an agent edits a git repository, its changes wait here for you.</source>
        <translation>智能体修改 git 仓库后，改动会在这里等你审阅。</translation>
    </message>
    <message>
        <source>When it</source>
        <translation>当它</translation>
    </message>
    <message>
        <source>Which automation</source>
        <translation>哪个自动化</translation>
    </message>
    <message>
        <source>Which automations</source>
        <translation>显示哪些自动化</translation>
    </message>
    <message>
        <source>Which runs</source>
        <translation>显示哪些运行</translation>
    </message>
    <message>
        <source>Which tasks</source>
        <translation>任务范围</translation>
    </message>
    <message>
        <source>Widen its permission, or change the prompt.</source>
        <translation>请放宽权限，或修改提示词。</translation>
    </message>
    <message>
        <source>Widen its permission, or tell it not to write there.</source>
        <translation>请放宽权限，或告诉它不要写入那里。</translation>
    </message>
    <message>
        <source>With BY parts, this rule&apos;s INTERVAL must divide {size}.</source>
        <translation>带有 BY 部分时，这条规则的 INTERVAL 须能整除 {size}。</translation>
    </message>
    <message>
        <source>With nobody watching, the agent can change or delete anything that you can, this app&apos;s data included. Text that it reads in a file or on the web may steer it.</source>
        <translation>在无人看管时，智能体可以修改或删除你能改动的一切，包括本应用的数据。它在文件或网页中读到的文字可能左右它的行为。</translation>
    </message>
    <message>
        <source>Work in rounds until it is done</source>
        <translation>一轮一轮地工作，直到完成</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Worktree</source>
        <translation>工作树</translation>
    </message>
    <message>
        <source>Write one</source>
        <translation>自己写一个</translation>
    </message>
    <message>
        <source>Write the default model as MODEL or PROVIDER/MODEL.</source>
        <translation>默认模型请写成“模型”或“提供商/模型”。</translation>
    </message>
    <message>
        <source>Writes tests for one recently changed, untested function</source>
        <translation>为一个最近改动过却没有测试的函数编写测试</translation>
    </message>
    <message>
        <source>You already have automations in DSH or one of its plugins. They can move here.</source>
        <translation>你在 DSH 或其插件中已有自动化，可以迁移到这里。</translation>
    </message>
    <message>
        <source>You typed two versions, and one is shown.</source>
        <translation>你输入过两个版本，当前显示其中一个。</translation>
    </message>
    <message>
        <source>Your DSH answers, with {models} models and {presets} presets.</source>
        <translation>你的 DSH 已响应，有 {models} 个模型和 {presets} 个预设。</translation>
    </message>
    <message>
        <source>Your DSH cannot take runs</source>
        <translation>你的 DSH 无法执行运行</translation>
    </message>
    <message>
        <source>Your DSH offers no model. Enter a key in its own settings.</source>
        <translation>你的 DSH 没有可用的模型。请在它自己的设置中输入密钥。</translation>
    </message>
    <message>
        <source>Your prices are in {path}. They apply once you save it.</source>
        <translation>你的价格在 {path} 中，保存后即生效。</translation>
    </message>
    <message>
        <source>Your project is untouched until you apply these.</source>
        <translation>应用之前，你的项目不会有任何变化。</translation>
    </message>
    <message>
        <source>Your spending caps</source>
        <translation>你的费用上限</translation>
    </message>
    <message>
        <source>Yuan</source>
        <translation>人民币</translation>
    </message>
    <message>
        <source>[Image: {words}]</source>
        <translation>[图片：{words}]</translation>
    </message>
    <message>
        <source>[Image]</source>
        <translation>[图片]</translation>
    </message>
    <message>
        <source>a backup from before then was restored</source>
        <translation>恢复了更早的备份</translation>
    </message>
    <message>
        <source>a catch-up</source>
        <translation>补跑</translation>
    </message>
    <message>
        <source>a free slot</source>
        <translation>空闲名额</translation>
    </message>
    <message>
        <source>a fresh folder</source>
        <translation>新文件夹</translation>
    </message>
    <message>
        <source>a number for {model} is out of range.</source>
        <translation>{model} 的某个数值超出范围。</translation>
    </message>
    <message>
        <source>a retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>a working key and balance</source>
        <translation>可用的密钥和余额</translation>
    </message>
    <message>
        <source>an agent that can write {path} could change {folder}, which belongs to the app or DSH</source>
        <translation>能写入 {path} 的智能体也能改动 {folder}，而它属于本应用或 DSH</translation>
    </message>
    <message>
        <source>and {count:,} more</source>
        <translation>另有 {count:,} 个</translation>
    </message>
    <message>
        <source>another process is using it</source>
        <translation>另一个进程正在使用它</translation>
    </message>
    <message>
        <source>another run</source>
        <translation>另一次运行</translation>
    </message>
    <message>
        <source>another run to leave its folder</source>
        <translation>其他运行让出文件夹</translation>
    </message>
    <message>
        <source>attempt {number}</source>
        <translation>第 {number} 次尝试</translation>
    </message>
    <message>
        <source>binary</source>
        <translation>二进制</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>cost {amount}</source>
        <translation>费用 {amount}</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>danger-full-access can be given only in the window, after a confirmation.</source>
        <translation>danger-full-access 只能在窗口中经确认后授予。</translation>
    </message>
    <message>
        <source>day</source>
        <translation>日</translation>
    </message>
    <message>
        <source>ddd d MMM</source>
        <translation>M月d日 ddd</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>effort</source>
        <translation>推理强度</translation>
    </message>
    <message>
        <source>git does not allow {name!r} as the name of a branch.</source>
        <translation>git 不允许用 {name!r} 作分支名。</translation>
    </message>
    <message>
        <source>git is not installed. Install it, or have the automation edit in place.</source>
        <translation>未安装 git。请安装，或让自动化就地编辑。</translation>
    </message>
    <message>
        <source>git says: {complaint}</source>
        <translation>git 报告：{complaint}</translation>
    </message>
    <message>
        <source>host</source>
        <translation>宿主</translation>
    </message>
    <message>
        <source>hour</source>
        <translation>时</translation>
    </message>
    <message>
        <source>it does not offer {names}, as DSH 0.2.1 does</source>
        <translation>它缺少 DSH 0.2.1 所提供的 {names}</translation>
    </message>
    <message>
        <source>it exited with status {status}</source>
        <translation>它已退出，状态码为 {status}</translation>
    </message>
    <message>
        <source>it gave no answer</source>
        <translation>它没有响应</translation>
    </message>
    <message>
        <source>it has loaded another version of the bridge, and needs a restart</source>
        <translation>它加载的是另一版本的桥接插件，需要重启</translation>
    </message>
    <message>
        <source>it holds none of the app&apos;s tables</source>
        <translation>其中没有本应用的任何表</translation>
    </message>
    <message>
        <source>it is larger than {limit:,} bytes.</source>
        <translation>文件超过 {limit:,} 字节。</translation>
    </message>
    <message>
        <source>it is not running, or has not loaded the bridge</source>
        <translation>它未在运行，或尚未加载桥接插件</translation>
    </message>
    <message>
        <source>it is still starting, or cannot list its models</source>
        <translation>它仍在启动，或无法列出模型</translation>
    </message>
    <message>
        <source>it kept repeating the same calls</source>
        <translation>它不断重复相同的调用</translation>
    </message>
    <message>
        <source>it ran out of time</source>
        <translation>已超时</translation>
    </message>
    <message>
        <source>it serves no browser interface</source>
        <translation>它没有提供浏览器界面</translation>
    </message>
    <message>
        <source>it stopped answering</source>
        <translation>它不再响应</translation>
    </message>
    <message>
        <source>it was paused before it could catch up</source>
        <translation>补跑之前已被暂停</translation>
    </message>
    <message>
        <source>it was stopped</source>
        <translation>已被停止</translation>
    </message>
    <message>
        <source>its goal was active, but nothing was running</source>
        <translation>目标处于活动状态，却没有任何动作</translation>
    </message>
    <message>
        <source>its previous run</source>
        <translation>上一次运行结束</translation>
    </message>
    <message>
        <source>its schedule was changed before it could catch up</source>
        <translation>补跑之前时间表已被修改</translation>
    </message>
    <message>
        <source>its tables cannot be read</source>
        <translation>无法读取其中的表</translation>
    </message>
    <message>
        <source>key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>mains power</source>
        <translation>接通电源</translation>
    </message>
    <message>
        <source>minimal has no tools for goals</source>
        <translation>minimal 没有目标工具</translation>
    </message>
    <message>
        <source>minute</source>
        <translation>分</translation>
    </message>
    <message>
        <source>model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>month</source>
        <translation>月</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>next try {time}</source>
        <translation>下次尝试 {time}</translation>
    </message>
    <message>
        <source>no holidays are known for the country {holidays!r}.</source>
        <translation>没有国家或地区 {holidays!r} 的节假日数据。</translation>
    </message>
    <message>
        <source>nudges: {count}</source>
        <translation>推动 {count} 次</translation>
    </message>
    <message>
        <source>nudges: {count} of {limit}</source>
        <translation>推动 {count} 次，上限 {limit} 次</translation>
    </message>
    <message>
        <source>off-peak prices</source>
        <translation>低谷时段</translation>
    </message>
    <message>
        <source>path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>peak hours</source>
        <translation>高峰时段</translation>
    </message>
    <message>
        <source>preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>provider</source>
        <translation>提供商</translation>
    </message>
    <message>
        <source>renamed</source>
        <translation>已重命名</translation>
    </message>
    <message>
        <source>sandbox</source>
        <translation>沙箱</translation>
    </message>
    <message>
        <source>saved {amount} off-peak</source>
        <translation>低谷时段省下 {amount}</translation>
    </message>
    <message>
        <source>second</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>started {time}</source>
        <translation>{time} 开始</translation>
    </message>
    <message>
        <source>store</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>the app was not running</source>
        <translation>应用当时未运行</translation>
    </message>
    <message>
        <source>the clock jumped forward</source>
        <translation>时钟向前跳变</translation>
    </message>
    <message>
        <source>the computer was asleep</source>
        <translation>电脑当时在睡眠</translation>
    </message>
    <message>
        <source>the pause to end</source>
        <translation>暂停结束</translation>
    </message>
    <message>
        <source>the pre-check has exited 1 for {count:,} runs in a row, as it would if it crashed</source>
        <translation>预检已连续 {count:,} 次以 1 退出，崩溃时也会如此</translation>
    </message>
    <message>
        <source>the scheduler was held up</source>
        <translation>调度器被耽搁</translation>
    </message>
    <message>
        <source>the store could not be written</source>
        <translation>数据库当时无法写入</translation>
    </message>
    <message>
        <source>the system keyring is locked, out of reach or no longer holds it</source>
        <translation>系统密钥环已锁定、无法访问或不再保存该密钥</translation>
    </message>
    <message>
        <source>the turn ended as {kind}</source>
        <translation>本轮以 {kind} 结束</translation>
    </message>
    <message>
        <source>there are no new commits</source>
        <translation>没有新提交</translation>
    </message>
    <message>
        <source>three rounds in a row brought nothing new</source>
        <translation>连续三轮没有新进展</translation>
    </message>
    <message>
        <source>title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>took {duration}</source>
        <translation>用时 {duration}</translation>
    </message>
    <message>
        <source>tries: {count}</source>
        <translation>已尝试 {count} 次</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>waited for {reason}</source>
        <translation>曾等待{reason}</translation>
    </message>
    <message>
        <source>weekday</source>
        <translation>星期</translation>
    </message>
    <message>
        <source>what answers at its address is not the bridge</source>
        <translation>在其地址上应答的不是桥接插件</translation>
    </message>
    <message>
        <source>you skipped its catch-up</source>
        <translation>你跳过了补跑</translation>
    </message>
    <message>
        <source>your DSH to answer</source>
        <translation>你的 DSH 响应</translation>
    </message>
    <message>
        <source>your DSH uses the key in its own settings, not the app&apos;s</source>
        <translation>你的 DSH 使用它自己设置中的密钥，而不是本应用的密钥</translation>
    </message>
    <message>
        <source>{amount} + unknown</source>
        <translation>{amount} + 未知</translation>
    </message>
    <message>
        <source>{amount} a day</source>
        <translation>每天 {amount}</translation>
    </message>
    <message>
        <source>{amount} a month</source>
        <translation>每月 {amount}</translation>
    </message>
    <message>
        <source>{amount} a run</source>
        <translation>每次 {amount}</translation>
    </message>
    <message>
        <source>{cap} cap reached</source>
        <translation>已达 {cap} 上限</translation>
    </message>
    <message>
        <source>{cause} (1 occurrence).</source>
        <translation>{cause}（共 1 次）。</translation>
    </message>
    <message>
        <source>{cause} ({count:,} occurrences).</source>
        <translation>{cause}（共 {count:,} 次）。</translation>
    </message>
    <message>
        <source>{cause}, so runs wait until {day}.</source>
        <translation>{cause}，运行将等到 {day}。</translation>
    </message>
    <message>
        <source>{cause}, so scheduled runs wait</source>
        <translation>{cause}，定时运行正在等待</translation>
    </message>
    <message>
        <source>{cause}. {advice}</source>
        <translation>{cause}。{advice}</translation>
    </message>
    <message>
        <source>{code!r} is not an RRULE weekday. Write it like MO, 2TU or -1FR.</source>
        <translation>{code!r} 不是 RRULE 的星期写法。请写成 MO、2TU 或 -1FR。</translation>
    </message>
    <message>
        <source>{count:,} automations selected</source>
        <translation>已选择 {count:,} 个自动化</translation>
    </message>
    <message>
        <source>{count:,} did not work</source>
        <translation>{count:,} 次未成功</translation>
    </message>
    <message>
        <source>{count:,} files</source>
        <translation>{count:,} 个文件</translation>
    </message>
    <message>
        <source>{count:,} runs</source>
        <translation>{count:,} 次运行</translation>
    </message>
    <message>
        <source>{count:,} skipped</source>
        <translation>{count:,} 次跳过</translation>
    </message>
    <message>
        <source>{count:,} tasks selected</source>
        <translation>已选择 {count:,} 个任务</translation>
    </message>
    <message>
        <source>{count:,} to fix</source>
        <translation>{count:,} 个待修复</translation>
    </message>
    <message>
        <source>{count:,} to review</source>
        <translation>{count:,} 个待审阅</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} 个 token</translation>
    </message>
    <message>
        <source>{count:,} worked</source>
        <translation>{count:,} 次成功</translation>
    </message>
    <message>
        <source>{count} of the next {total} will wait for half price.</source>
        <translation>接下来 {total} 次中有 {count} 次会等到半价时段。</translation>
    </message>
    <message>
        <source>{count} of {total} could not be changed. {first}</source>
        <translation>{total} 个中有 {count} 个无法修改。{first}</translation>
    </message>
    <message>
        <source>{count}d</source>
        <translation>{count} 天</translation>
    </message>
    <message>
        <source>{count}h</source>
        <translation>{count} 小时</translation>
    </message>
    <message>
        <source>{count}m</source>
        <translation>{count} 分</translation>
    </message>
    <message>
        <source>{count}s</source>
        <translation>{count} 秒</translation>
    </message>
    <message>
        <source>{error} Any work is kept in {path}, and is saved at the app&apos;s next start</source>
        <translation>{error} 已做的工作保留在 {path}，应用下次启动时会保存</translation>
    </message>
    <message>
        <source>{error} The file that ships with the app applies meanwhile.</source>
        <translation>{error}在此期间使用应用自带的文件。</translation>
    </message>
    <message>
        <source>{expression!r} is not a schedule. Use one of {choices}.</source>
        <translation>{expression!r} 不是有效的时间表。可用的有：{choices}。</translation>
    </message>
    <message>
        <source>{home} has no web profile. Start `dsh web` once, or name another DSH home.</source>
        <translation>{home} 中没有 web 配置。请先启动一次 `dsh web`，或指定另一个 DSH 主目录。</translation>
    </message>
    <message>
        <source>{home} overlaps the app&apos;s data folder. Name the home of your own DSH.</source>
        <translation>{home} 与应用的数据文件夹重叠。请指定你自己的 DSH 主目录。</translation>
    </message>
    <message>
        <source>{message} It starts at {time}.</source>
        <translation>{message}将于 {time} 开始。</translation>
    </message>
    <message>
        <source>{message} It starts when the cap lifts ({time}) or is raised.</source>
        <translation>{message}费用上限重置（{time}）或调高后即开始。</translation>
    </message>
    <message>
        <source>{misfire} · {overlap}</source>
        <translation>{misfire} · {overlap}</translation>
    </message>
    <message>
        <source>{model} needs a price in usd or cny.</source>
        <translation>{model} 需要 usd 或 cny 价格。</translation>
    </message>
    <message>
        <source>{name!r} does not belong outside an [[automation]] table.</source>
        <translation>{name!r} 不应出现在 [[automation]] 表之外。</translation>
    </message>
    <message>
        <source>{name!r} is not the name of an environment variable.</source>
        <translation>{name!r} 不是环境变量名。</translation>
    </message>
    <message>
        <source>{names}. The whole copy is kept in {path}</source>
        <translation>{names}。整个副本保留在 {path}</translation>
    </message>
    <message>
        <source>{name} can write {path}, and so could give itself tasks.</source>
        <translation>{name} 可以写入 {path}，因而可能给自己下达任务。</translation>
    </message>
    <message>
        <source>{name} cannot be {text}: it goes from {least} to {most}.</source>
        <translation>{name} 不能是 {text}：取值范围是 {least} 到 {most}。</translation>
    </message>
    <message>
        <source>{name} has changes to review</source>
        <translation>{name} 有改动待审阅</translation>
    </message>
    <message>
        <source>{name} has full access and is paused, because it was paused or what sets it off has changed.</source>
        <translation>{name} 拥有完全访问权限，现已暂停，因为它此前已暂停，或触发它的自动化已有变动。</translation>
    </message>
    <message>
        <source>{name} has full access, so only the window or the command line can change it.</source>
        <translation>{name} 拥有完全访问权限，只能在窗口或命令行中更改。</translation>
    </message>
    <message>
        <source>{name} has not ended. Stop it first.</source>
        <translation>{name} 尚未结束。请先停止。</translation>
    </message>
    <message>
        <source>{name} is neither waiting nor running.</source>
        <translation>{name} 既不在等待，也不在运行。</translation>
    </message>
    <message>
        <source>{name} is not a task: it is not in goal mode.</source>
        <translation>{name} 不是任务：它不处于目标模式。</translation>
    </message>
    <message>
        <source>{name} is paused after {count} failures in a row</source>
        <translation>{name} 连续失败 {count} 次，已暂停</translation>
    </message>
    <message>
        <source>{name} must be from {least} to {most:,}.</source>
        <translation>{name} 须在 {least} 到 {most:,} 之间。</translation>
    </message>
    <message>
        <source>{name} succeeded</source>
        <translation>{name} 运行成功</translation>
    </message>
    <message>
        <source>{name} was changed elsewhere: it is at revision {revision}, not {other_revision}.</source>
        <translation>{name} 已在别处被修改：当前是第 {revision} 版，而不是第 {other_revision} 版。</translation>
    </message>
    <message>
        <source>{name} works again</source>
        <translation>{name} 已恢复正常</translation>
    </message>
    <message>
        <source>{path} has no commit yet. Make one, or have the automation edit in place.</source>
        <translation>{path} 还没有提交。请先提交，或让自动化就地编辑。</translation>
    </message>
    <message>
        <source>{path} holds Markdown files, which would all become tasks.</source>
        <translation>{path} 中已有 Markdown 文件，它们都会变成任务。</translation>
    </message>
    <message>
        <source>{path} is a virtual environment, which would run your checkout&apos;s code. Make one with the setup command.</source>
        <translation>{path} 是虚拟环境，它会运行你本地检出中的代码。请用准备命令新建一个。</translation>
    </message>
    <message>
        <source>{path} is among the app&apos;s own files. Choose another folder.</source>
        <translation>{path} 位于应用自身的文件之中。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>{path} is damaged ({detail}). It has not been changed. Restore a backup in its place, or move it away to start afresh.</source>
        <translation>{path} 已损坏（{detail}）。文件未被改动。请用备份替换它，或把它移走以重新开始。</translation>
    </message>
    <message>
        <source>{path} is damaged, or is not a backup ({detail}). Nothing was changed.</source>
        <translation>{path} 已损坏或不是备份（{detail}）。未做任何更改。</translation>
    </message>
    <message>
        <source>{path} is locked by another program.</source>
        <translation>{path} 被另一个程序锁定。</translation>
    </message>
    <message>
        <source>{path} is not a path inside the workspace.</source>
        <translation>{path} 不是工作区内的路径。</translation>
    </message>
    <message>
        <source>{path} is not a plain list with a dash before each entry, so it was left alone.</source>
        <translation>{path} 不是每项以短横线开头的普通列表，因此未作改动。</translation>
    </message>
    <message>
        <source>{path} is not in a git repository.</source>
        <translation>{path} 不在 git 仓库中。</translation>
    </message>
    <message>
        <source>{path} is outside the allowed roots ({roots})</source>
        <translation>{path} 不在允许的根目录（{roots}）之内</translation>
    </message>
    <message>
        <source>{path} is sound.</source>
        <translation>{path} 完好。</translation>
    </message>
    <message>
        <source>{path} was written by a newer version of DSH Automations. It has not been changed. Update the app to open it.</source>
        <translation>{path} 由更新版本的 DSH Automations 写入。文件未被改动。请更新应用后再打开。</translation>
    </message>
    <message>
        <source>{running:,} running · {waiting:,} waiting</source>
        <translation>{running:,} 个运行中 · {waiting:,} 个等待中</translation>
    </message>
    <message>
        <source>{share}% of {cap}</source>
        <translation>已用 {cap} 的 {share}%</translation>
    </message>
    <message>
        <source>{size} on commit {base} of {project}</source>
        <translation>{size}，基于 {project} 的提交 {base}</translation>
    </message>
    <message>
        <source>{subject}: {detail}</source>
        <translation>{subject}：{detail}</translation>
    </message>
    <message>
        <source>{text!r} has no time of day. Write it like 2027-03-14 09:30.</source>
        <translation>{text!r} 缺少时刻。请写成 2027-03-14 09:30。</translation>
    </message>
    <message>
        <source>{text!r} is not a day of the week. Write days like mon,fri or mon-fri.</source>
        <translation>{text!r} 不是星期几。请写成 mon,fri 或 mon-fri。</translation>
    </message>
    <message>
        <source>{text!r} is not a span within one day, such as 09:00-12:00 or 22:00-24:00.</source>
        <translation>{text!r} 不是一天之内的时段，例如 09:00-12:00 或 22:00-24:00。</translation>
    </message>
    <message>
        <source>{variable} is empty unless this runs after another automation.</source>
        <translation>只有在另一个自动化之后运行时，{variable} 才有内容。</translation>
    </message>
    <message>
        <source>{variable} is empty without a pre-check.</source>
        <translation>没有预检时，{variable} 为空。</translation>
    </message>
    <message>
        <source>{verdict} (HTTP {status})</source>
        <translation>{verdict}（HTTP {status}）</translation>
    </message>
    <message>
        <source>{wanted} is not one of {offered}</source>
        <translation>{wanted} 不在可选范围内：{offered}</translation>
    </message>
    <message>
        <source>– {stage} found nothing to do</source>
        <translation>– {stage}发现无事可做</translation>
    </message>
    <message>
        <source>… The rest is too long to show. Keep the changes as a branch to see it.</source>
        <translation>…其余内容过长，无法显示。保留为分支即可查看。</translation>
    </message>
    <message>
        <source>… and {count:,} more characters</source>
        <translation>… 另有 {count:,} 个字符</translation>
    </message>
    <message>
        <source>‹ Back to the list</source>
        <translation>‹ 返回列表</translation>
    </message>
    <message>
        <source>▲ Files that did not become tasks: {count:,}</source>
        <translation>▲ 未能成为任务的文件：{count:,}</translation>
    </message>
    <message>
        <source>▲ Gaps: what the agent could not do</source>
        <translation>▲ 未完成项：智能体没能做到的事</translation>
    </message>
    <message>
        <source>▲ Left gaps</source>
        <translation>▲ 有未完成项</translation>
    </message>
    <message>
        <source>▲ Look at its last run: {warning}.</source>
        <translation>▲ 请查看它最近的运行记录：{warning}。</translation>
    </message>
    <message>
        <source>▲ This run did not succeed, so its changes may be unfinished.</source>
        <translation>▲ 这次运行没有成功，改动可能不完整。</translation>
    </message>
    <message>
        <source>▲ {count:,} pre-check skips in a row</source>
        <translation>▲ 预检已连续跳过 {count:,} 次</translation>
    </message>
    <message>
        <source>▲ {count} of the next {total} fall in peak hours, at double price.</source>
        <translation>▲ 接下来 {total} 次中有 {count} 次处于高峰时段，价格翻倍。</translation>
    </message>
    <message>
        <source>○ Host asleep</source>
        <translation>○ 宿主休眠中</translation>
    </message>
    <message>
        <source>○ Off-peak until {time}</source>
        <translation>○ 低谷价至 {time}</translation>
    </message>
    <message>
        <source>● Another process is scheduling</source>
        <translation>● 另一个进程正在调度</translation>
    </message>
    <message>
        <source>● Host awake</source>
        <translation>● 宿主已唤醒</translation>
    </message>
    <message>
        <source>● Peak price until {time}</source>
        <translation>● 高峰价至 {time}</translation>
    </message>
    <message>
        <source>● Runs go to my DSH</source>
        <translation>● 在我的 DSH 中运行</translation>
    </message>
    <message>
        <source>✓ Applied to the project&apos;s files. Nothing is staged or committed.</source>
        <translation>✓ 已应用到项目文件，未暂存，也未提交。</translation>
    </message>
    <message>
        <source>✓ Kept as the branch {name}. Your files are untouched.</source>
        <translation>✓ 已保留为分支 {name}，你的文件没有变化。</translation>
    </message>
    <message>
        <source>✓ The key works.</source>
        <translation>✓ 密钥可用。</translation>
    </message>
    <message>
        <source>✓ {stage} passed</source>
        <translation>✓ {stage}通过</translation>
    </message>
    <message>
        <source>✕ Put right: {fields}</source>
        <translation>✕ 请更正：{fields}</translation>
    </message>
    <message>
        <source>✕ {stage} failed: {ending}</source>
        <translation>✕ {stage}失败：{ending}</translation>
    </message>
</context>
</TS>
