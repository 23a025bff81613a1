asyncapi: 3.0.0
info:
  title: Tieout
  version: 0.2.0
  description: Subjects on NATS JetStream.
defaultContentType: application/json
components:
  schemas:
    headers:
      type: object
      properties:
        traceparent:
          type: string
          description: The W3C trace context.
        Nats-Expected-Last-Subject-Sequence:
          type: string
          description: 0, so that a second write fails with error 10071.
        Tieout-Body:
          type: string
          description: If present, the payload is empty and the JSON is in the run's file with this digest.
        Tieout-Today:
          type: string
          description: 'On a request with no `as_of`: the date to use, as YYYY-MM-DD. It is the day of arrival by default.'
channels:
  upload:
    address: tieout.in.{owner}.{run_id}.file.{digest}.{index}
    description: A file, before its request.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      digest:
        description: The SHA-256 of the whole file, in lower-case hex.
      index:
        description: The chunk's number, from 0.
    messages:
      chunk:
        contentType: application/octet-stream
        payload:
          type: string
          format: binary
  request:
    address: tieout.in.{owner}.{run_id}.request
    description: Starts a run.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
    messages:
      accept:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/accept.json
      comply:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/comply.json
      diff:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/diff.json
      extract:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/extract.json
      find:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/find.json
      judge:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/judge.json
      lint:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/lint.json
      review:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/review.json
      room:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/room.json
      validate:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/validate.json
      whatif:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/requests/whatif.json
  file:
    address: tieout.out.{owner}.{run_id}.file.{digest}.{index}
    description: A large event or an agent's file.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      digest:
        description: The SHA-256 of the whole file, in lower-case hex.
      index:
        description: The chunk's number, from 0.
    messages:
      chunk:
        contentType: application/octet-stream
        payload:
          type: string
          format: binary
  live_completion:
    address: tieout.live.{owner}.{run_id}.event.main.run_completed.0
    description: Repeats the completion, at most once.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/run_completed.json
  dead_letter:
    address: tieout.out.{owner}.{run_id}.dead.{agent}
    description: An event given up on.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      agent:
        description: The agent's name.
    messages:
      letter:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/dead_letter.json
  trial:
    address: tieout.out.{owner}.{run_id}.trial.{agent}.{sequence}.{attempt}
    description: A late retry. It is empty.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      attempt:
        description: 0, or the number of a step that repeats.
      agent:
        description: The agent's name.
      sequence:
        description: The stream sequence of the event on trial.
    messages:
      note:
        contentType: application/octet-stream
        payload:
          type: string
          format: binary
  accept_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.accept_request.{attempt}
    description: Handled by chain_reviewer.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/accept_request.json
  checklist:
    address: tieout.out.{owner}.{run_id}.event.{branch}.checklist.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/checklist.json
  child_completed:
    address: tieout.out.{owner}.{run_id}.event.{branch}.child_completed.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/child_completed.json
  child_requested:
    address: tieout.out.{owner}.{run_id}.event.{branch}.child_requested.{attempt}
    description: Handled by no agent.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/child_requested.json
  claims_checked:
    address: tieout.out.{owner}.{run_id}.event.{branch}.claims_checked.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/claims_checked.json
  claims_tied:
    address: tieout.out.{owner}.{run_id}.event.{branch}.claims_tied.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/claims_tied.json
  coaching:
    address: tieout.out.{owner}.{run_id}.event.{branch}.coaching.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/coaching.json
  coaching_payload:
    address: tieout.out.{owner}.{run_id}.event.{branch}.coaching_payload.{attempt}
    description: Handled by coach.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/coaching_payload.json
  comply_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.comply_request.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/comply_request.json
  copy_screened:
    address: tieout.out.{owner}.{run_id}.event.{branch}.copy_screened.{attempt}
    description: Handled by compliance_synthesizer.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/copy_screened.json
  copy_submitted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.copy_submitted.{attempt}
    description: Handled by screener.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/copy_submitted.json
  diff_extracted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.diff_extracted.{attempt}
    description: Handled by formula_auditor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/diff_extracted.json
  diff_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.diff_request.{attempt}
    description: Handled by extractor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/diff_request.json
  extract_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.extract_request.{attempt}
    description: Handled by extractor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/extract_request.json
  find_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.find_request.{attempt}
    description: Handled by retriever.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/find_request.json
  finished:
    address: tieout.out.{owner}.{run_id}.event.{branch}.finished.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/finished.json
  gate_passed:
    address: tieout.out.{owner}.{run_id}.event.{branch}.gate_passed.{attempt}
    description: Handled by checklist, unit_economics, runway.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/gate_passed.json
  judge_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.judge_request.{attempt}
    description: Handled by crag_judge.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/judge_request.json
  lint_extracted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.lint_extracted.{attempt}
    description: Handled by formula_auditor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/lint_extracted.json
  lint_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.lint_request.{attempt}
    description: Handled by extractor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/lint_request.json
  model_audited:
    address: tieout.out.{owner}.{run_id}.event.{branch}.model_audited.{attempt}
    description: Handled by validator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/model_audited.json
  model_extracted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.model_extracted.{attempt}
    description: Handled by formula_auditor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/model_extracted.json
  passages_judged:
    address: tieout.out.{owner}.{run_id}.event.{branch}.passages_judged.{attempt}
    description: Handled by retriever.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/passages_judged.json
  passages_retrieved:
    address: tieout.out.{owner}.{run_id}.event.{branch}.passages_retrieved.{attempt}
    description: Handled by crag_judge.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/passages_retrieved.json
  review_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.review_request.{attempt}
    description: Handled by extractor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/review_request.json
  room_read:
    address: tieout.out.{owner}.{run_id}.event.{branch}.room_read.{attempt}
    description: Handled by claim_checker.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/room_read.json
  room_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.room_request.{attempt}
    description: Handled by claim_checker.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/room_request.json
  room_searched:
    address: tieout.out.{owner}.{run_id}.event.{branch}.room_searched.{attempt}
    description: Handled by claim_checker.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/room_searched.json
  room_sorted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.room_sorted.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/room_sorted.json
  run_completed:
    address: tieout.out.{owner}.{run_id}.event.{branch}.run_completed.{attempt}
    description: Handled by no agent.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/run_completed.json
  run_requested:
    address: tieout.out.{owner}.{run_id}.event.{branch}.run_requested.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/run_requested.json
  runway:
    address: tieout.out.{owner}.{run_id}.event.{branch}.runway.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/runway.json
  tokens_reserved:
    address: tieout.out.{owner}.{run_id}.event.{branch}.tokens_reserved.{attempt}
    description: Handled by no agent.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/tokens_reserved.json
  unit_economics:
    address: tieout.out.{owner}.{run_id}.event.{branch}.unit_economics.{attempt}
    description: Handled by aggregator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/unit_economics.json
  validate_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.validate_request.{attempt}
    description: Handled by validator.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/validate_request.json
  whatif_extracted:
    address: tieout.out.{owner}.{run_id}.event.{branch}.whatif_extracted.{attempt}
    description: Handled by formula_auditor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/whatif_extracted.json
  whatif_request:
    address: tieout.out.{owner}.{run_id}.event.{branch}.whatif_request.{attempt}
    description: Handled by extractor.
    parameters:
      owner:
        description: The submitter.
      run_id:
        description: 'Chosen by the submitter, and unique among its runs: [A-Za-z0-9_-]{1,64}.'
      branch:
        description: '`main`, or the path of a child run, such as `2` or `2~0`.'
      attempt:
        description: 0, or the number of a step that repeats.
    messages:
      event:
        headers:
          $ref: '#/components/schemas/headers'
        payload:
          $ref: ./schemas/events/whatif_request.json
operations:
  upload:
    action: receive
    channel:
      $ref: '#/channels/upload'
  request:
    action: receive
    channel:
      $ref: '#/channels/request'
  file:
    action: send
    channel:
      $ref: '#/channels/file'
  live_completion:
    action: send
    channel:
      $ref: '#/channels/live_completion'
  dead_letter:
    action: send
    channel:
      $ref: '#/channels/dead_letter'
  trial:
    action: send
    channel:
      $ref: '#/channels/trial'
  accept_request:
    action: send
    channel:
      $ref: '#/channels/accept_request'
  checklist:
    action: send
    channel:
      $ref: '#/channels/checklist'
  child_completed:
    action: send
    channel:
      $ref: '#/channels/child_completed'
  child_requested:
    action: send
    channel:
      $ref: '#/channels/child_requested'
  claims_checked:
    action: send
    channel:
      $ref: '#/channels/claims_checked'
  claims_tied:
    action: send
    channel:
      $ref: '#/channels/claims_tied'
  coaching:
    action: send
    channel:
      $ref: '#/channels/coaching'
  coaching_payload:
    action: send
    channel:
      $ref: '#/channels/coaching_payload'
  comply_request:
    action: send
    channel:
      $ref: '#/channels/comply_request'
  copy_screened:
    action: send
    channel:
      $ref: '#/channels/copy_screened'
  copy_submitted:
    action: send
    channel:
      $ref: '#/channels/copy_submitted'
  diff_extracted:
    action: send
    channel:
      $ref: '#/channels/diff_extracted'
  diff_request:
    action: send
    channel:
      $ref: '#/channels/diff_request'
  extract_request:
    action: send
    channel:
      $ref: '#/channels/extract_request'
  find_request:
    action: send
    channel:
      $ref: '#/channels/find_request'
  finished:
    action: send
    channel:
      $ref: '#/channels/finished'
  gate_passed:
    action: send
    channel:
      $ref: '#/channels/gate_passed'
  judge_request:
    action: send
    channel:
      $ref: '#/channels/judge_request'
  lint_extracted:
    action: send
    channel:
      $ref: '#/channels/lint_extracted'
  lint_request:
    action: send
    channel:
      $ref: '#/channels/lint_request'
  model_audited:
    action: send
    channel:
      $ref: '#/channels/model_audited'
  model_extracted:
    action: send
    channel:
      $ref: '#/channels/model_extracted'
  passages_judged:
    action: send
    channel:
      $ref: '#/channels/passages_judged'
  passages_retrieved:
    action: send
    channel:
      $ref: '#/channels/passages_retrieved'
  review_request:
    action: send
    channel:
      $ref: '#/channels/review_request'
  room_read:
    action: send
    channel:
      $ref: '#/channels/room_read'
  room_request:
    action: send
    channel:
      $ref: '#/channels/room_request'
  room_searched:
    action: send
    channel:
      $ref: '#/channels/room_searched'
  room_sorted:
    action: send
    channel:
      $ref: '#/channels/room_sorted'
  run_completed:
    action: send
    channel:
      $ref: '#/channels/run_completed'
  run_requested:
    action: send
    channel:
      $ref: '#/channels/run_requested'
  runway:
    action: send
    channel:
      $ref: '#/channels/runway'
  tokens_reserved:
    action: send
    channel:
      $ref: '#/channels/tokens_reserved'
  unit_economics:
    action: send
    channel:
      $ref: '#/channels/unit_economics'
  validate_request:
    action: send
    channel:
      $ref: '#/channels/validate_request'
  whatif_extracted:
    action: send
    channel:
      $ref: '#/channels/whatif_extracted'
  whatif_request:
    action: send
    channel:
      $ref: '#/channels/whatif_request'
