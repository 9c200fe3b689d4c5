type Json<T> = { content: { "application/json": T } };
type Failure = Json<{ unique_id: number; detail: string | { loc: string[]; msg: string }[] }>;
type Get<R, Q = never> = { get: { parameters: { query?: Q }; responses: { 200: Json<R>; default: Failure } } };
type Post<B, R> = { post: { parameters: { query?: never }; requestBody: Json<B>; responses: { 200: Json<R>; default: Failure } } };
type BarePost<R> = { post: { parameters: { query?: never }; requestBody?: never; responses: { 200: Json<R>; default: Failure } } };
type SignIn = { token: string; email: string; admin: boolean; expires: number; has_password: boolean; impersonated: boolean };
export interface paths {
  "/v1/client/config": Get<{ app_key: string; environment: string; billing: boolean; support_url: string; video_url: string }>;
  "/v1/auth/renew": Get<SignIn, { key: string }>;
  "/v1/auth/login": Post<{ id: string; pwd: string }, SignIn>;
  "/v1/auth/logout": BarePost<object>;
  "/v1/auth/newcustomer": Post<{ email: string; callback?: string }, object>;
  "/v1/auth/confirmcustomer": Post<{ verify: string; email?: string; pwd?: string; expchk?: boolean }, SignIn>;
  "/v1/auth/confirmemail": Post<{ verify: string }, object>;
  "/v1/auth/chgpwd": Post<{ old: string; new: string }, object>;
  "/v1/auth/chkrouters": BarePost<{ routers: Record<string, { claimed: boolean; online: boolean; email: string }> }>;
}
export interface components {
  schemas: Record<string, never>;
}
