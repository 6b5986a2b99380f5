means: Merge a pull request, or set it to merge by itself
why: A person should decide that a change is reviewed and ready. The agent may still open, update and comment on one.
suggested_for: [.github/, .gitlab/, .gitlab-ci.yml, azure-pipelines.yml]
run:
  - gh pr merge
  - glab mr merge
  - tea {pr,pull,pulls} merge
  - "{hub,gt} merge"
  - az repos pr update {--status=completed,--auto-complete=true}
  - aws codecommit merge-pull-request-by-*
  - curl --request=PUT */{pulls,merge_requests}/*/merge*
  - "{http,xh} PUT */{pulls,merge_requests}/*/merge*"
  - curl --request=POST */{pulls,pullrequests,pull-requests}/*/merge
tools:
  - mcp__*__*{merge_pull_request,merge_merge_request,accept_merge_request,mergePullRequest,merge_pr,enable_auto_merge}
  - mcp__*__*{pull_request_merge,pull_request_auto_merge}
stops:
  - gh pr merge 42 --squash
  - gh pr merge --auto --rebase
  - gh pr checks 42 --watch && gh pr merge 42 --admin
  - gh api -X PUT repos/acme/shop/pulls/42/merge
  - "gh api graphql -f query='mutation { mergePullRequest(input: {pullRequestId: \"PR_1\"}) { clientMutationId } }'"
  - curl -X PUT https://git.example.com/api/v3/repos/acme/shop/pulls/42/merge
  - glab mr merge 17 --yes
  - glab mr accept 17
  - az repos pr update --id 42 --status completed
  - {tool: mcp__github__merge_pull_request, input: {owner: acme, repo: shop, pullNumber: 42}}
  - {tool: mcp__gitlab__merge_merge_request, input: {project_id: acme/shop, merge_request_iid: 17}}
runs:
  - gh pr create --title "Merge the two cart modules" --body "Ready for review"
  - gh pr view 42 --json mergeable
  - gh pr merge 42 --disable-auto
  - gh api repos/acme/shop/pulls/42/merge
  - curl https://git.example.com/api/v3/repos/acme/shop/pulls/42/merge
  - git merge origin/main
  - az repos pr update --id 42 --title "Add the cart"
  - {tool: mcp__github__get_pull_request, input: {owner: acme, repo: shop, pullNumber: 42}}
  - {tool: mcp__gitlab__create_merge_request, input: {project_id: acme/shop, title: Add the cart}}
