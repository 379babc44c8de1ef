import {
  Braces,
  ChartColumn,
  Coins,
  Columns3,
  type IconNode,
  Inbox,
  MessagesSquare,
  Shield,
  Speech,
  Users,
} from 'lucide';

/** In the order of their number keys. */
export const VIEWS = [
  { name: 'needs', title: 'Needs me', icon: Inbox },
  { name: 'messages', title: 'Messages', icon: MessagesSquare },
  { name: 'work', title: 'Work', icon: Columns3 },
  { name: 'grants', title: 'Grants', icon: Coins },
  { name: 'conversations', title: 'Conversations', icon: Speech },
  { name: 'lenses', title: 'Lenses', icon: ChartColumn },
  { name: 'members', title: 'Members', icon: Users },
  { name: 'board', title: 'Board', icon: Braces },
  { name: 'alarms', title: 'Alarms', icon: Shield },
] as const satisfies readonly { name: string; title: string; icon: IconNode }[];

export type ViewName = (typeof VIEWS)[number]['name'];

export const viewNamed = (name: string): (typeof VIEWS)[number] | undefined => VIEWS.find((view) => view.name === name);
