# The functions that answer requests.

Definitions:
  AsksTick: {Effect: Allow, Action: dynamodb:PutItem, Resource: !Use AgendaArn}
  AppendsToLog: !If [HasLog, {Effect: Allow, Action: kinesis:PutRecords, Resource: !GetAtt Log.Arn}, !Use Nothing]

  VoteSettings: {Description: Casts ballots and makes guests}
  VoteGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:PartiQLInsert, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick
    - !Use AppendsToLog

  DecrementSettings: {Description: Takes units and handles orders}
  DecrementGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
      Resource: !Use MainArn
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem]
      Resource: !Use OrdersArn
    - !Use AsksTick

  CountSettings: {Description: Adds to counters and records likes}
  CountGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick
    - !Use AppendsToLog

  ReadSettings: {Description: Answers reads and serves the pages}
  ReadGrants:
    # It stores a refreshed summary, and marks a counter as followed.
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
      Resource: !Use MainArn
    - !Use AsksTick

  AdminSettings: {Description: "Creates, changes, lists and deletes polls, stocks and counters", MemorySize: 1024}
  AdminGrants:
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
      Resource: !Use MainArn
    # For `throng counter export`.
    - {Effect: Allow, Action: dynamodb:Scan, Resource: !Use MainArn}
    - Effect: Allow
      Action: [dynamodb:Scan, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
      Resource: !Use AgendaArn
    # For `throng orders resync`, and for erasure.
    - {Effect: Allow, Action: [dynamodb:Scan, dynamodb:UpdateItem, dynamodb:Query, dynamodb:PutItem], Resource: !Use OrdersArn}

---
ForEach: [Vote, Decrement, Count, Read, Admin]

Definitions:
  <Name>Variables:
    THRONG_ORIGIN_SECRET: !Use OriginSecret
    THRONG_OTHER_ORIGIN_SECRET: !Use OtherOriginSecret
    THRONG_SUBJECT_CLAIM: !Ref SubjectClaim
    THRONG_SCOPE_CLAIM: !Use ScopeClaim
    THRONG_DEVICE_CLAIM: !Ref DeviceClaim
    RELEASE: !Use Stamp
