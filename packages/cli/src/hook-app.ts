// Importing the package itself lazily would make the bundler keep every one of its exports together.
export { App } from '@ringi/app';
