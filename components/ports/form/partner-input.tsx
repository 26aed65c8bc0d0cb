import { type ReactNode, useId, useState } from 'react';
import { useRead } from '@/components/data/use-read';
import { TextInput } from './port-field';

/** Suggests the names in use, so that one partner does not get two. */
export function PartnerInput(): ReactNode {
  const listId = useId();
  const [isUsed, setIsUsed] = useState(false);
  const partners = useRead('listPartners', {}, { enabled: isUsed }).data?.items;
  return (
    <>
      <TextInput path="partner" list={listId} onFocus={() => setIsUsed(true)} />
      <datalist id={listId}>
        {partners?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
