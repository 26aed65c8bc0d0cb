export { NotFound as default } from '@/components/shell/dead-ends';
