import type { api } from '../../api/client.ts'

export type BrokerStatus = NonNullable<Awaited<ReturnType<typeof api.feeds.broker>>>
export type UnstoredTopic = BrokerStatus['unstored'][number]
