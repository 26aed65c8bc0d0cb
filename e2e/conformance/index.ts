export { diskPartner } from './disk-partner';
export type { Enrolment, Partner } from './enrolment';
