import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Workspace packages resolve to their source, so only tests of the bin need a build.
  ssr: { resolve: { conditions: ['ringi-source'] } },
  test: {
    include: ['{packages/*,conformance}/test/**/*.test.ts', 'test/**/*.test.ts'],
    // A CommonJS default import must mean here what it means in Node.
    deps: { interopDefault: false },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    env: { AWS_EC2_METADATA_DISABLED: 'true', AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true' },
  },
});
