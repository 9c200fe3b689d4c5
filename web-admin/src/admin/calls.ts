import { describeError, type paths } from "@porchlight/shared";
import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { useToast } from "./ui/Toasts";

type Body<Operation> = Operation extends {
  responses: { 200: { content: { "application/json": infer Reply } } };
}
  ? Reply
  : never;

export type PostReply<Path extends keyof paths> = Body<paths[Path]["post"]>;
export type GetReply<Path extends keyof paths> = Body<paths[Path]["get"]>;

interface ActionOptions<Input, Reply> {
  run(input: Input): Promise<Reply>;
  /** The toast for success. */
  done?: string | ((reply: Reply) => string);
  /** Heads the toast for a failure. Without it, the caller shows the error itself. */
  failed?: string;
}

/** A write. It stays pending until the page has been read again, so its toast never precedes its effect. */
export function useAction<Input = void, Reply = unknown>({
  run,
  done,
  failed,
}: ActionOptions<Input, Reply>): UseMutationResult<Reply, Error, Input> {
  const queryClient = useQueryClient();
  const toast = useToast();
  return useMutation({
    mutationFn: run,
    async onSuccess(reply) {
      await queryClient.invalidateQueries();
      if (done) toast("success", typeof done === "string" ? done : done(reply));
    },
    onError(error) {
      if (failed) toast("danger", describeError(error, failed));
    },
  });
}
