export { QueryProvider as default } from '@/components/data/query-provider';
