export const incidents = {
  acknowledge: {
    submit: 'Acknowledge',
    title: 'Acknowledge the incident on {id}',
    explanation: 'Everyone sees that you have it, and reminders stop. The port’s backoff does not change.',
    note: 'Note',
    noteHint: 'Optional. For example, whom you called and what they said.',
    done: 'Acknowledged',
    by: 'Acknowledged by <who></who>, <ago></ago>',
    change: 'Change the note, or take over',
    nobody: 'Not acknowledged',
  },
};

export const incidentErrors = {
  'incident-not-found': 'There is no incident {id}.',
};

export const incidentAudit = {
  'incident-acknowledged': 'Acknowledged incident {id}.',
  'incident-noted': 'Acknowledged incident {id}: {note}',
};
