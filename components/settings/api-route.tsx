import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { Badge } from '@/components/ui/badge';
import { CopyableText } from '@/components/ui/copy-button';
import type { Tone } from '@/components/ui/tone';
import { contract, type OperationName } from '@/lib/model/contract';
import { type ApiRoute, curlOf, type OpenApi, objectsOf, type Schema, schemaOf, typeOf } from './openapi';

const methodTones: Record<string, Tone> = { GET: 'accent', POST: 'success', DELETE: 'danger' };

type SchemaProps = { schema: Schema; api: OpenApi; isInput: boolean };

function Property({ name, isRequired, ...props }: SchemaProps & { name: string; isRequired: boolean }): ReactNode {
  const t = useTranslations('settings.api');
  const { schema, api, isInput } = props;
  const hasDefault = isInput && schema.default !== undefined && typeof schema.default !== 'object';
  const line = (
    <span className="wrap-anywhere space-x-2">
      <code className="font-medium">{name}</code>
      <code className="text-muted">{typeOf(schema)}</code>
      {isInput && isRequired && <span className="text-warning">{t('required')}</span>}
      {hasDefault && <span className="text-muted">{t('byDefault', { value: JSON.stringify(schema.default) })}</span>}
    </span>
  );
  if (objectsOf(schema, api).length === 0) return <li className="py-1">{line}</li>;
  return (
    <li>
      <details>
        <summary className="py-1">{line}</summary>
        <div className="ml-1 border-l pl-3">
          <Properties {...props} />
        </div>
      </details>
    </li>
  );
}

function Properties({ schema, api, isInput }: SchemaProps): ReactNode {
  const objects = objectsOf(schema, api);
  if (objects.length === 0) return <code className="text-muted">{schema.format}</code>;
  return objects.map(({ name, schema: { properties = {}, required } }) => (
    <ul key={name ?? Object.keys(properties).join()} className="not-last:mb-1 not-last:border-b not-last:pb-1">
      {objects.length > 1 && name && <li className="py-1 font-semibold">{name}</li>}
      {Object.entries(properties).map(([key, property]) => (
        <Property
          key={key}
          name={key}
          isRequired={required?.includes(key) ?? false}
          schema={property as Schema}
          api={api}
          isInput={isInput}
        />
      ))}
    </ul>
  ));
}

function RouteBody({ route, api }: { route: ApiRoute; api: OpenApi }): ReactNode {
  const t = useTranslations();
  const { operationId, parameters, requestBody, responses } = route;
  const role = contract[operationId as OperationName]?.role;
  const [status = '', answer = {}] = Object.entries(responses)[0] ?? [];
  const query: Schema = {
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const parts = [
    { title: t('settings.api.parameters'), schema: parameters.length > 0 && query, isInput: true },
    { title: t('settings.api.body'), schema: requestBody && schemaOf(requestBody), isInput: true },
    { title: t('settings.api.answer', { status }), schema: schemaOf(answer), isInput: false },
  ];
  return (
    <div className="grid gap-4 px-4 pt-1 pb-4 text-xs sm:pl-10">
      {role && role !== 'anyone' && <p>{t('settings.api.leastRole', { role: t(`common.roles.${role}`) })}</p>}
      <CopyableText text={curlOf(route, location.origin + api.servers[0].url)} />
      <div className="grid gap-x-8 gap-y-4 lg:auto-cols-fr lg:grid-flow-col">
        {parts.map(
          ({ title, schema, isInput }) =>
            schema && (
              <div key={title}>
                <h4 className="mb-1 border-b pb-1 font-semibold">{title}</h4>
                <Properties schema={schema} api={api} isInput={isInput} />
              </div>
            ),
        )}
      </div>
    </div>
  );
}

export function RouteDetails({ route, api }: { route: ApiRoute; api: OpenApi }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details className="border-t" onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary className="flex flex-wrap items-center gap-x-2 gap-y-1 px-4 py-2 -outline-offset-2 hover:bg-canvas">
        <ChevronRight className={isOpen ? 'rotate-90 text-muted' : 'text-muted'} />
        <Badge tone={methodTones[route.method] ?? 'warning'} className="w-16 justify-center font-mono">
          {route.method}
        </Badge>
        <code className="text-xs sm:w-72">{api.servers[0].url + route.path}</code>
        <span className="text-muted">{route.summary}</span>
      </summary>
      {isOpen && <RouteBody route={route} api={api} />}
    </details>
  );
}
