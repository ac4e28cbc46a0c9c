# Events out, which exist only when a destination is named. The Kafka topic is in kafka.yaml.

Parameters:
  WebhookUrl:
    Description: Where to POST each event. Empty sends none. It must be HTTPS. It is never logged, and is hidden among the stack's parameters.
    Type: String
    # Many receivers' addresses hold a token.
    NoEcho: true
    Default: ""
    AllowedPattern: ^(https://[^\s@/]+(/\S*)?)?$
  WebhookSecretArn:
    Description: With WebhookUrl, the Secrets Manager secret that signs them, whsec_ and base64.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:secretsmanager:.+-\w{6})?$
  WebhookConcurrency:
    Description: The most requests at once from each shard of the orders table's stream.
    Type: Number
    Default: 200
    MinValue: 1
    MaxValue: 255
  EventBusArn:
    Description: An EventBridge bus in this Region that is sent each event.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:events:.+:event-bus/.+)?$
  NotifySubnetIds:
    Description: Subnets from which notify reaches its destinations, DynamoDB and Secrets Manager. Empty uses no VPC.
    Type: CommaDelimitedList
    Default: ""
  NotifySecurityGroupIds:
    Description: With NotifySubnetIds, the security groups of notify.
    Type: CommaDelimitedList
    Default: ""

Rules:
  WebhooksAreSigned:
    RuleCondition: !Not [!Equals [!Ref WebhookUrl, ""]]
    Assertions:
      - {Assert: !Not [!Equals [!Ref WebhookSecretArn, ""]], AssertDescription: WebhookUrl needs WebhookSecretArn.}

Conditions:
  HasWebhook: !Not [!Equals [!Ref WebhookUrl, ""]]
  HasEventBus: !Not [!Equals [!Ref EventBusArn, ""]]
  Notifies: !Or [!Condition HasWebhook, !Condition HasEventBus, !Condition HasKafkaOut]
  NotifyHasVpc: !Not [!Equals [!Select [0, !Ref NotifySubnetIds], ""]]

Definitions:
  NotifySettings:
    Description: Sends events to a webhook, a bus or a topic
    MemorySize: 1024
    Timeout: 120
    VpcConfig: !If [NotifyHasVpc, {SubnetIds: !Ref NotifySubnetIds, SecurityGroupIds: !Ref NotifySecurityGroupIds}, !Use Nothing]
  NotifyVariables:
    THRONG_WEBHOOK_URL: !Ref WebhookUrl
    THRONG_WEBHOOK_SECRET_ARN: !Ref WebhookSecretArn
    THRONG_WEBHOOK_CONCURRENCY: !Ref WebhookConcurrency
    THRONG_EVENT_BUS_ARN: !Ref EventBusArn
  NotifyGrants:
    # It keeps events, and reads a poll's public reply.
    - Effect: Allow
      Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
      Resource: !Use MainArn
    # A kept event takes its buyer from the order.
    - {Effect: Allow, Action: dynamodb:GetItem, Resource: !Use OrdersArn}
    - !Use ReadsOrdersStream
    - {Effect: Allow, Action: dynamodb:ListStreams, Resource: "*"}
    - !If [HasWebhook, !Use ReadsWebhookSecret, !Use Nothing]
    - !If [HasWebhook, !Use DecryptsWebhookSecret, !Use Nothing]
    - !If [HasEventBus, {Effect: Allow, Action: [events:PutEvents, events:DescribeEventBus], Resource: !Ref EventBusArn}, !Use Nothing]
    - !If [NotifyHasVpc, {Effect: Allow, Action: ec2:DescribeSubnets, Resource: "*"}, !Use Nothing]
    - !Use SavesFailedBatches

  # These put each transfer, and each step of a poll's ending, on the orders table's stream.
  DecrementVariables: {THRONG_HAS_EVENTS: !If [Notifies, "true", "false"]}
  AdminVariables: {THRONG_HAS_EVENTS: !If [Notifies, "true", "false"]}
  TickVariables: {THRONG_HAS_EVENTS: !If [Notifies, "true", "false"]}

Resources:
  NotifyFunction: {Condition: Notifies}
  NotifyLogs: {Condition: Notifies}
  NotifyThrottlesAlarm: {Condition: Notifies}
  NotifyErrorsAlarm: {Condition: Notifies}
  NotifyRole:
    Condition: Notifies
    Properties: {ManagedPolicyArns: !If [NotifyHasVpc, !Use JoinsVpc, !Use Nothing]}

  NotifyOnOrders:
    Type: AWS::Lambda::EventSourceMapping
    Condition: Notifies
    Properties: {Use: OnOrders, FunctionName: !Ref NotifyFunction}

  # It sends the kept events that are due.
  NotifyEveryMinute:
    Type: AWS::Events::Rule
    Condition: Notifies
    Properties:
      ScheduleExpression: rate(1 minute)
      Targets: [{Id: notify, Arn: !GetAtt NotifyFunction.Arn}]

  NotifyEveryMinutePermission:
    Type: AWS::Lambda::Permission
    Condition: Notifies
    Properties:
      FunctionName: !Ref NotifyFunction
      Action: lambda:InvokeFunction
      Principal: events.amazonaws.com
      SourceArn: !GetAtt NotifyEveryMinute.Arn

  NotifyEventInvokeConfig:
    Type: AWS::Lambda::EventInvokeConfig
    Condition: Notifies
    Properties: {FunctionName: !Ref NotifyFunction, Qualifier: $LATEST, MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}

  EventLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: Notifies
    Properties:
      Use: NotifyAlarm
      AlarmDescription: Events are sent over 5 minutes late. A destination is slow, or notify is failing.
      MetricName: IteratorAge
      Statistic: Maximum
      EvaluationPeriods: 2
      Threshold: 300000

  KeptEventsAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: Notifies
    Properties:
      Use: Alarm
      AlarmDescription: A destination is down, has answered 410, or keeps refusing an event. `throng events list` names the cause.
      MetricName: KeptEvents
      Statistic: Maximum
      EvaluationPeriods: 3
      DatapointsToAlarm: 2
