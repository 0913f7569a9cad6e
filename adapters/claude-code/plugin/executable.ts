/** `setup` defines it at the top of the module that it writes. */
declare const DOWNSHIFT_EXECUTABLE: string;

/** Gives the command line that runs Downshift with some arguments. */
export function downshift(...args: string[]): string[] {
  return [DOWNSHIFT_EXECUTABLE, ...args];
}

/** A process gets Claude Code's whole environment, so the credentials in it are blanked. */
export const NO_CREDENTIALS: Record<string, string> = {
  ANTHROPIC_API_KEY: "",
  ANTHROPIC_AUTH_TOKEN: "",
  ANTHROPIC_AWS_API_KEY: "",
  ANTHROPIC_CUSTOM_HEADERS: "",
  ANTHROPIC_FOUNDRY_API_KEY: "",
  AWS_BEARER_TOKEN_BEDROCK: "",
  AWS_SECRET_ACCESS_KEY: "",
  AWS_SESSION_TOKEN: "",
  CLAUDE_CODE_OAUTH_TOKEN: "",
};
