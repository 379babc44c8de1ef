import { X509Certificate } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { RingiError } from '@ringi/core';
import { HttpError } from './errors.ts';

export interface SiteOptions {
  /** The address to listen on. */
  host?: string;
  /** PEM text. */
  tls?: { cert: string; key: string };
  /** The URL at which others reach this server, when it is not the address that it listens on. */
  url?: string;
  /** The operator's word that a proxy at `url` provides TLS. */
  behindProxy?: boolean;
}

const HOST_HEADER = /^(\[[0-9a-f:.]+\]|[a-z0-9._-]+)(?::\d{1,5})?$/;

const isLoopback = (host: string): boolean =>
  host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');
const usage = (code: string, message: string, hint: string): RingiError =>
  new RingiError(code, message, { kind: 'usage', hint });

function parsePublicUrl(typed: string): URL {
  const url = URL.parse(typed.trim());
  if (url?.protocol === 'https:' && !url.username && !url.search && !url.hash) return url;
  throw usage('bad-url', '--url must be an https URL with no query.', 'For example: --url https://ringi.example.com');
}

function parseCertificate(pem: string): X509Certificate {
  try {
    return new X509Certificate(pem);
  } catch {
    throw usage('bad-tls', '--tls-cert does not hold a certificate.', 'Give a PEM file, with the leaf first.');
  }
}

/** Where the server listens, and the names that it answers to. */
export class Site {
  readonly host: string;
  readonly tls: SiteOptions['tls'];
  readonly #public: URL | undefined;
  readonly #certificate: X509Certificate | undefined;
  /** The last Host header that passed, since nearly every request repeats it. */
  #knownHost: string | undefined;

  constructor({ host = '127.0.0.1', tls, url, behindProxy }: SiteOptions) {
    this.host = withoutBrackets(host.trim().toLowerCase());
    this.tls = tls;
    this.#public = url === undefined ? undefined : parsePublicUrl(url);
    this.#certificate = tls && parseCertificate(tls.cert);
    if (behindProxy && !url)
      throw usage('no-url', '--behind-proxy needs the address of the proxy.', 'Add --url https://<its name>.');
    if (!isLoopback(this.host) && !tls && !behindProxy) {
      throw usage(
        'needs-tls',
        `Serving on ${this.host || 'every address'} would send credentials unencrypted.`,
        'Give --tls-cert and --tls-key, or say that a proxy provides TLS: --behind-proxy --url https://<its name>.',
      );
    }
  }

  get secure(): boolean {
    return this.tls !== undefined || this.#public !== undefined;
  }

  /** With no final slash. */
  url(port: number): string {
    if (this.#public) return this.#public.href.replace(/\/+$/, '');
    const host = ['', '0.0.0.0', '::'].includes(this.host) ? this.#certifiedName() : this.host;
    return `${this.tls ? 'https' : 'http'}://${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  }

  answersTo(hostname: string): boolean {
    const name = withoutBrackets(hostname);
    if (isLoopback(name) || name === this.host || hostname === this.#public?.hostname) return true;
    return (isIP(name) ? this.#certificate?.checkIP(name) : this.#certificate?.checkHost(name)) !== undefined;
  }

  /** Keeps out a web page of another site, also one that has pointed its own name at this address. */
  check({ headers: { host = '', origin } }: IncomingMessage): void {
    if (host !== this.#knownHost) {
      const [, hostname] = HOST_HEADER.exec(host.toLowerCase()) ?? [];
      if (!hostname || !this.answersTo(hostname)) {
        const hint = 'Use the address that `ringi serve` printed. Its operator can add a name with --url.';
        throw new HttpError(403, 'foreign-host', 'This server does not answer to that host name.', hint);
      }
      this.#knownHost = host;
    }
    const isOwn = origin === `${this.tls ? 'https' : 'http'}://${host}` || origin === this.#public?.origin;
    if (origin !== undefined && !isOwn)
      throw new HttpError(403, 'foreign-origin', 'Pages of other sites may not call this server.', 'Send no Origin.');
  }

  #certifiedName(): string {
    return (
      /(?:^|, )(?:DNS|IP Address):([\w.-]+)(?:,|$)/.exec(this.#certificate?.subjectAltName ?? '')?.[1] ?? 'localhost'
    );
  }
}
