import { Check, TriangleAlert, X } from 'lucide-react';

/** How the result of a cycle or a try is marked. */
export const resultLooks = {
  success: { tone: 'success', icon: Check },
  partial: { tone: 'warning', icon: TriangleAlert },
  failed: { tone: 'danger', icon: X },
} as const;
