asyncapi: 3.0.0
info:
  title: Tieout
  version: 0.1.0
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
  coaching:
    action: send
    channel:
      $ref: '#/channels/coaching'
  coaching_payload:
    action: send
    channel:
      $ref: '#/channels/coaching_payload'
  diff_request:
    action: send
    channel:
      $ref: '#/channels/diff_request'
  extract_request:
    action: send
    channel:
      $ref: '#/channels/extract_request'
  finished:
    action: send
    channel:
      $ref: '#/channels/finished'
  gate_passed:
    action: send
    channel:
      $ref: '#/channels/gate_passed'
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
  review_request:
    action: send
    channel:
      $ref: '#/channels/review_request'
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
  whatif_request:
    action: send
    channel:
      $ref: '#/channels/whatif_request'
